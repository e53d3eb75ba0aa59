from pathlib import Path
from typing import Any

import pytest


@pytest.fixture
def checkout() -> Path:
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def duel() -> dict[str, Any]:
    """Each blow deals 25, so the fourth kills, on turn 7. The Orc's three blows of 15 leave 75 health."""
    return {
        "ruleset": "theresmore",
        "attacker": {"name": "Knight", "attack": 60, "defence": 40, "health": 120},
        "defender": {"name": "Orc", "attack": 55, "defence": 35, "health": 100},
        "rules": {"variance": 0},
    }


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
