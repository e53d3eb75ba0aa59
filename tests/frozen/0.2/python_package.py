"""The Python package of release 0.2, as a program uses it. It needs nothing but the package."""

import inspect
from concurrent.futures import ThreadPoolExecutor

import battlecalc as bc

FIGHT = (
    "set roster ruleset_text roster_text roster_name encoding method trials target_error seed threads format"
)
SIDES = "ruleset attacker defender"
KEYWORDS = {
    "run": f"scenario explain log {SIDES} {FIGHT}",
    "plan": f"scenario explain options stars may_explode fewest {SIDES} {FIGHT}",
    "compare": f"scenarios metrics rulesets length {FIGHT}",
    "mechanics": f"scenario rulesets length {FIGHT}",
    "sweep": f"scenario vary weights metrics list shard executor shards {SIDES} {FIGHT}",
    "solve": f"scenario for_ target range {SIDES} {FIGHT}",
    "matrix": "inputs scenario against keep rank reverse both_orders with_ranking metrics list shard "
    f"executor shards {SIDES} {FIGHT}",
    "best": "scenario gear army budget from_ maximise minimise",
    "list": "format",
    "describe": "ruleset encoding format",
    "new": "name ruleset encoding",
    "check": "files ruleset encoding",
}
for name, keywords in KEYWORDS.items():
    assert set(keywords.split()) <= set(inspect.signature(getattr(bc, name)).parameters), name

# Each blow deals 25, so the fourth kills, on turn 7. With 85 attack the second does, on turn 3.
duel = {
    "ruleset": "theresmore",
    "attacker": {"attack": 60, "defence": 40, "health": 120},
    "defender": {"attack": 55, "defence": 35, "health": 100},
    "rules": {"variance": 0},
}
result = bc.run(duel)
assert isinstance(result, bc.Result)
assert result.metrics["duration"] == result["metrics"]["duration"] == 7
assert result.method == "exact"
assert result.render("csv") == bc.run(duel, format="csv")
assert bc.run(duel, set={"attacker.attack": 85}).metrics["duration"] == 3
assert bc.solve(duel, for_="attacker.attack", target="duration<=3", range="60..100:1")["value"] == 85

with ThreadPoolExecutor(2) as executor:
    table = bc.sweep(duel, vary={"attacker.attack": range(60, 86, 25)}, executor=executor, shards=3)
rows = table["rows"] if isinstance(table, bc.Result) else table.to_dict("records")
assert [row["duration"] for row in rows] == [7, 3]

try:
    bc.run(duel, set="attacker.attack=x")
except ValueError as error:
    assert isinstance(error, bc.InputError)
    assert isinstance(error.problems[0], bc.Problem)
    assert error.problems[0].path == "attacker.attack"
    assert {"message", "file", "line", "column"} <= set(dir(error.problems[0]))
else:
    raise AssertionError("a mistake was let through")
assert issubclass(bc.Note, UserWarning)
assert isinstance(bc.__version__, str)
