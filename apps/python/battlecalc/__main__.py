"""The `battlecalc` command."""

import os
import sys

from . import _core


def main() -> int:
    return _core.main([os.fsencode(word) for word in sys.argv])


if __name__ == "__main__":
    sys.exit(main())
