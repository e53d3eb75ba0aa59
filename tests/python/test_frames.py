from typing import Any

import numpy as np
import pandas as pd
import pytest

import battlecalc as bc

Duel = dict[str, Any]
STEADY: dict[str, Any] = {"ruleset": "theresmore", "set": {"rules.variance": 0}}


@pytest.fixture
def units() -> pd.DataFrame:
    """The Ant deals the Bear 5, and the Bear deals the Ant 30."""
    return pd.DataFrame(
        {"attack": [10, 30], "defence": [0, 5], "health": [10, 10], "cost": [1, None]}, index=["Ant", "Bear"]
    )


def test_a_row_is_one_unit(units: pd.DataFrame) -> None:
    for frame in (units, units.reset_index(names="name")):
        sides = {"attacker": frame.iloc[0], "defender": frame.iloc[1]}
        for result in (bc.run(**sides, **STEADY), bc.run(sides, **STEADY)):  # type: ignore[call-overload]
            assert result.metrics["attacker_damage_per_attack"] == 5
            assert str(result).startswith("Bear wins 100%")


def test_a_column_is_still_a_list_of_values(units: pd.DataFrame, duel: Duel) -> None:
    table = bc.sweep(duel, vary={"attacker.attack": units["attack"], "defender.health": units["health"][:1]})
    assert table["attacker.attack"].tolist() == [10, 30]


@pytest.mark.filterwarnings("ignore:.*unused columns")
def test_a_level_of_the_index_gives_the_names(units: pd.DataFrame) -> None:
    for names in (["kind", "name"], [None, "Name"]):
        frame = units.set_axis(pd.MultiIndex.from_tuples([("bug", "Ant"), ("beast", "Bear")], names=names))
        assert bc.matrix(frame, **STEADY)["attacker"].tolist() == ["Ant", "Ant", "Bear", "Bear"]


@pytest.mark.parametrize("empty", [float("nan"), np.float32("nan"), pd.NA, None])
def test_nan_in_a_record_is_an_empty_cell(empty: Any) -> None:
    ant = {"name": "Ant", "attack": 2, "defence": 2, "health": 10, "stars": empty}
    assert bc.matrix([ant], ruleset="polytopia")["attacker"].tolist() == ["Ant"]
    assert (
        bc.run(ruleset="polytopia", roster=[ant], attacker=ant, defender="ant").metrics[
            "attacker_crit_chance"
        ]
        == 0
    )


def test_nan_is_a_mistake_where_it_is_no_cell(duel: Duel) -> None:
    with pytest.raises(bc.InputError, match="nan"):
        bc.check({**duel, "expect": {"attacker_win": float("nan")}})


def test_a_dict_passes_its_check_or_raises_with_each_miss(duel: Duel) -> None:
    assert "1 expectation met" in bc.check({**duel, "expect": {"duration": 7}})
    with pytest.raises(bc.InputError) as raised:
        bc.check({**duel, "expect": {"duration": "..6", "attacker_win": "45%..55%"}})
    assert [problem.message for problem in raised.value.problems] == [
        "check failed: duration is 7, not in ..6",
        "check failed: attacker_win is 100%, not in 45%..55%",
    ]
    assert bc.check({"stats": {"health": "whole"}, "damage": 1}).startswith("ok, the ruleset")


def test_a_frame_passes_its_check_or_raises_with_each_bad_row(units: pd.DataFrame) -> None:
    assert bc.check(units, ruleset="theresmore") == "ok, a roster of 2 units for theresmore\n"
    with pytest.raises(bc.InputError, match="Bear: 'health' must be"):
        bc.check(units.assign(health=[10, -1]), ruleset="theresmore")
    with pytest.raises(bc.InputError):
        bc.check(units[:0], ruleset="theresmore")


def test_a_unit_that_is_left_out_of_a_table_is_noted(units: pd.DataFrame) -> None:
    with pytest.warns(bc.Note, match="(?i)left out.*Bear"):
        bc.matrix(units.assign(cost=[1, 9]), budget=2, list=True, **STEADY)
    with pytest.warns(bc.Note, match="(?i)left out.*Bear"):
        bc.matrix(units.assign(attack=[1, "tbd"]), **STEADY)


def test_a_range_may_be_a_tuple(duel: Duel) -> None:
    """Three blows kill from an attack of 35 + 100 / 3."""
    found = bc.solve(duel, for_="attacker.attack", target="duration<=5", range=(40, 80))
    assert found["value"] == pytest.approx(35 + 100 / 3, abs=0.7)
    assert bc.solve(duel, for_="attacker.attack", target="duration<=5", range=(40, 80, 5))["value"] == 70
    with pytest.raises(bc.InputError, match="low, high"):
        bc.solve(duel, for_="attacker.attack", target="duration<=5", range=(40,))


def test_the_errors_of_an_exact_answer_are_floats(duel: Duel) -> None:
    table = bc.sweep(duel, vary={"attacker.attack": [60, 61]})
    assert table["attacker_win_se"].dtype == float
    assert (bc.run(duel).to_pandas().dtypes == np.dtype(float)).all()


def test_a_distribution_is_a_frame() -> None:
    """A round ends the fight unless both miss."""
    coin = {"stats": {"health": "whole"}, "hit": "50%", "damage": 1}
    result = bc.run(ruleset=coin, attacker={"health": 1}, defender={"health": 1})
    assert result.distribution()[:2].to_numpy().tolist() == [
        [1, 1, 0.75, 1],
        [2, 2, 0.25 * 0.75, pytest.approx(0.25)],
    ]
    with pytest.raises(bc.InputError, match="it has duration"):
        result.distribution("length")


def test_importing_everything_leaves_pythons_own_names() -> None:
    names: dict[str, Any] = {}
    exec("from battlecalc import *", names)
    assert "list" not in names
    assert {"run", "check", "InputError", "Note", "Problem", "Result"} <= set(names)
    assert "polytopia" in str(bc.list())
