import inspect
import itertools
import json
import keyword
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import battlecalc as bc

Duel = dict[str, Any]


def program(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [sys.executable, "-m", "battlecalc", *words], capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("format", ["json", "text", "csv"])
@pytest.mark.filterwarnings("ignore::battlecalc.Note")
def test_each_request_gets_the_bytes_of_the_command_line(
    checkout: Path, monkeypatch: pytest.MonkeyPatch, format: str
) -> None:
    monkeypatch.chdir(checkout / "tests/commands/files")
    for line in Path("../requests.jsonl").read_text().splitlines():
        command, options = json.loads(line).values()
        function = getattr(bc, command)
        first = next(iter(inspect.signature(function).parameters.values()))
        by_place = {"scenario"} | ({first.name} if first.kind != first.KEYWORD_ONLY else set())
        words, operands, keywords = [command, f"--format={format}"], [], {}
        for name, given in options.items():
            values = given if isinstance(given, list) else [given]
            if name in by_place:
                operands += values
                continue
            keywords[name + "_" * keyword.iskeyword(name)] = given
            words += [
                "--" + name.replace("_", "-") + ("" if value is True else f"={value}") for value in values
            ]
        typed = program(*words, *operands)
        assert typed.returncode == 0, typed.stderr
        assert function(*operands, **keywords, format=format) == typed.stdout, line


def test_each_command_is_a_function_with_its_options_as_keywords() -> None:
    listed = re.findall(r"^  (\w+) ", program("--help").stdout.split("Options:")[0], re.MULTILINE)
    assert "run" in listed
    for command in set(listed) - {"serve", "generate"}:
        function = getattr(bc, command)
        flags = set(re.findall(r"^  --([\w-]+)", program(command, "--help").stdout, re.MULTILINE))
        # A function returns its answer, and writes no file.
        for flag in flags - {"output", "force"}:
            name = flag.replace("-", "_") + "_" * keyword.iskeyword(flag)
            assert name in function.__annotations__
            assert f"{name}: " in function.__doc__


def test_a_result_has_the_keys_of_the_json_and_shows_its_report(duel: Duel) -> None:
    duel["attacker"]["name"] = "<b>"
    result = bc.run(duel)
    assert result.metrics["attacker_health_left"] == 75
    assert result.metrics == result["metrics"]
    assert result.duration_unit == "turns"
    assert result.to_pandas()["duration"].tolist() == [7]
    assert str(result).startswith("<b> wins 100%")
    assert "&lt;b&gt; wins 100%" in result._repr_html_()
    assert not hasattr(result, "rows")


def test_a_result_can_come_from_another_process(duel: Duel) -> None:
    result = pickle.loads(pickle.dumps(bc.run(duel)))
    assert result.metrics["duration"] == 7
    assert str(result).startswith("Knight wins")


def test_a_scenario_may_be_a_path_or_be_given_in_parts(duel: Duel) -> None:
    Path("fight.json").write_text(json.dumps(duel))
    assert bc.run(Path("fight.json")) == bc.run("fight.json") == bc.run(duel)
    parts = bc.run(
        ruleset="theresmore", attacker=duel["attacker"], defender=duel["defender"], set="rules.variance=0"
    )
    assert parts == bc.run(duel)


@pytest.mark.parametrize(
    "attacks",
    [range(60, 111, 25), [60, 85, 110], np.linspace(60, 110, 3), pd.Series([60, 85, 110]), "60..110:25"],
)
def test_a_sweep_takes_any_sequence_and_gives_a_frame(duel: Duel, attacks: Any) -> None:
    table = bc.sweep(duel, vary={"attacker.attack": attacks})
    assert table["attacker.attack"].tolist() == [60, 85, 110]
    assert table["duration"].tolist() == [7, 3, 3]


def test_a_frame_is_a_roster_and_its_empty_cells_are_left_out() -> None:
    units = pd.DataFrame({"attack": [10, 30], "defence": [0, 5], "health": [10, 10], "cost": [1, None]})
    for named in (units.set_axis(["Ant", "Bear"]), units.assign(name=["Ant", "Bear"]).set_index("name")):
        table = bc.matrix(
            named, ruleset="theresmore", set={"rules.variance": 0}, metrics="attacker_damage_per_attack"
        )
        assert table["attacker"].tolist() == ["Ant", "Ant", "Bear", "Bear"]
        assert table["attacker_damage_per_attack"].tolist() == [10, 5, 30, 25]
    assert (
        bc.run(ruleset="theresmore", roster=named, attacker="bear", defender="ant").metrics["duration"] == 1
    )


def test_a_column_that_is_not_used_is_noted_at_the_callers_line() -> None:
    units = [{"name": "Ant", "attack": 1, "defence": 0, "health": 1, "colour": "red"}]
    with pytest.warns(bc.Note, match="colour") as notes:
        bc.matrix(units, ruleset="theresmore")
    assert [note.filename for note in notes] == [__file__]


def test_an_error_lists_each_problem_with_its_place() -> None:
    Path("bad.yaml").write_text(
        "ruleset: theresmore\nattacker: {attack: x, defence: 1, health: 1}\n"
        "defender: {attack: 1, defence: 1, health: -1}"
    )
    with pytest.raises(ValueError, match="bad.yaml:2:20: ") as raised:
        bc.run("bad.yaml")
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, bc.InputError)
    assert [(p.path, p.file, p.line) for p in error.problems] == [
        ("attacker.attack", "bad.yaml", 2),
        ("defender.health", "bad.yaml", 3),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trials": -1}, "trials"),
        ({"method": "exat"}, "did you mean 'exact'"),
        ({"set": {"attacker.attack": float("nan")}}, "attack"),
        ({"set": {"attacker.attack": object()}}, "type object"),
        ({"set": {"attacker.name": "\ud800"}}, "UTF-8"),
        ({"set": itertools.count()}, "limit"),
        ({"roster": "absent.csv"}, "absent.csv"),
    ],
)
def test_bad_input_names_its_cause(duel: Duel, options: dict[str, Any], cause: str) -> None:
    with pytest.raises(bc.InputError, match=cause):
        bc.run(duel, **options)


def test_a_scenario_that_holds_itself_is_refused(duel: Duel) -> None:
    duel["rules"] = duel
    with pytest.raises(bc.InputError, match="limit"):
        bc.run(duel)


def test_a_starter_checks() -> None:
    Path("new.yaml").write_text(bc.new("polytopia"))
    assert bc.check("new.yaml").startswith("new.yaml: ok")


def test_the_manuals_examples_print_what_it_says(checkout: Path) -> None:
    page = (checkout / "docs/python.md").read_text()
    for name, text in re.findall(r"```\w+ file=(\S+)\n(.*?)```", page, re.DOTALL):
        Path(name).write_text(text)
    Path("manual.txt").write_text("\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL)))
    ran = subprocess.run(
        [sys.executable, "-m", "doctest", "-v", "-o", "ELLIPSIS", "manual.txt"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stdout
    assert "Trying:" in ran.stdout


def test_the_example_balances_its_roster_and_draws_it(checkout: Path) -> None:
    printed = subprocess.check_output(
        [sys.executable, checkout / "examples/python/balance.py", "out.png"], text=True
    )
    before, after = np.array([line.split()[1:3] for line in printed.splitlines()[1:]], dtype=float).T
    assert np.abs(before - 50).max() > 20
    assert np.abs(after - 50).max() <= 0.5
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
