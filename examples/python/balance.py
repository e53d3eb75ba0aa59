"""Balances a small roster by its health, and plots each unit's share of wins before and after.

Run it as `python balance.py balance.png`. It needs pandas and Matplotlib.
"""

import sys

import matplotlib.pyplot as plt
import pandas as pd

import battlecalc as bc

UNITS = pd.DataFrame(
    {"attack": [34, 48, 26, 40], "defence": [14, 6, 18, 10], "health": [150.0, 70.0, 200.0, 80.0]},
    index=["Knight", "Archer", "Guard", "Rogue"],
)


def win_shares(units: pd.DataFrame) -> "pd.Series[float]":
    """How often each unit beats the others, striking first in half of its fights."""
    fights = bc.matrix(
        units, ruleset="theresmore", set={"rules.variance": "50%"}, both_orders=True, metrics="attacker_win"
    )
    others = fights[fights["attacker"] != fights["defender"]]
    return others.groupby("attacker", sort=False)["attacker_win"].mean()


def balanced(units: pd.DataFrame) -> pd.DataFrame:
    """Takes a little health from the winners and gives it to the losers, until each wins half its fights."""
    units = units.copy()
    for _ in range(100):
        lead = win_shares(units) - 0.5
        if lead.abs().max() < 0.005:
            break
        units["health"] = (units["health"] * (1 - 0.3 * lead)).round(1)
    return units


def main(picture: str) -> None:
    after = balanced(UNITS)
    shares = 100 * pd.DataFrame({"As designed": win_shares(UNITS), "Balanced": win_shares(after)})
    print(shares.assign(Health=after["health"]).round(1).to_string(index_names=False))

    axes = shares.plot.bar(rot=0, xlabel="", ylabel="Fights won (%)", title="Each unit against the others")
    axes.axhline(50, color="grey", linestyle="--")
    plt.savefig(picture)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "balance.png")
