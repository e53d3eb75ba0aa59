"""Who wins a fight, how fast and at what cost, in any game.

Each command of the `battlecalc` program is a function here, whose keywords are the command's options:

    import battlecalc as bc

    result = bc.run(ruleset="polytopia-game", attacker="archer, catapult", defender="giant")
    result.metrics["attacker_win"]
    table = bc.sweep("fight.yaml", vary={"attacker.attack": range(40, 81)})
"""

from . import _core
from ._commands import *  # noqa: F403
from ._commands import __all__ as __all__
from ._commands import list as list

__version__ = _core.version
