"""Times what a call from Python adds to the engine's own work. It fails past 200 µs.

The fight ends in one blow, so the engine's time is a few microseconds, and all of it is counted as added.
"""

import sys
import timeit

import battlecalc as bc

TARGET_MICROSECONDS = 200
FIGHT = {
    "ruleset": "theresmore",
    "attacker": {"name": "Knight", "attack": 600, "defence": 40, "health": 120},
    "defender": {"name": "Orc", "attack": 55, "defence": 35, "health": 100},
    "rules": {"variance": 0},
}

CALLS = 200
seconds = min(timeit.repeat(lambda: bc.run(FIGHT).metrics["attacker_win"], number=CALLS, repeat=50))
microseconds = seconds / CALLS * 1e6
print(f"{microseconds:.0f} µs a call, which is {microseconds / TARGET_MICROSECONDS:.2f} of the target")
sys.exit(microseconds > TARGET_MICROSECONDS)
