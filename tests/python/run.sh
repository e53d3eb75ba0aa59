#!/usr/bin/env bash
# Builds the wheel, installs it, and tests it from outside the checkout. Arguments go to pytest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$(readlink -f "$0")")/../../scripts/common.sh"

wheel=$("$root/scripts/wheel")
tools=$root/build-python-tools
conda_environment "$tools" "$root/tests/python/environment.yml"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PYTHONDONTWRITEBYTECODE=1

say "in Debian's own Python, with no other package"
/usr/bin/python3 -m venv bare
bare/bin/pip install --quiet --no-index "$wheel"
bare/bin/python "$root/tests/frozen/0.2/python_package.py"
bare/bin/battlecalc new risk | bare/bin/battlecalc run - --format html | grep -c '<script' >/dev/null
# Only what Python itself needs, and the C++ runtime, may come from outside the wheel.
! ldd bare/lib/*/site-packages/battlecalc/_core*.so |
  grep -vE "$scratch|linux-vdso|ld-linux|/lib(c|m|z|expat|stdc\+\+|gcc_s)\.so" || die "the wheel lacks those libraries"

say "with pandas, Matplotlib and Dask"
"$tools/bin/python" -m venv --system-site-packages --without-pip full
full/bin/python -m pip install --quiet --no-index "$wheel"
full/bin/python -m pytest --quiet -p no:cacheprovider "$root/tests/python" "$@"

# Installed, the package has its generated functions too.
full/bin/python -m mypy --strict --package battlecalc
full/bin/python -m mypy --strict "$root"/{setup.py,apps/python/write_commands.py,examples/python,tests/python,bench/*.py}
