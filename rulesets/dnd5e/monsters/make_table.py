#!/usr/bin/env python3
"""Writes ../units.csv from the SRD's stat blocks.

    make_table.py 5e-database/src/2014/en/5e-SRD-Monsters.json

Attacks and abilities are read from each block's text, since the database's own fields for them have errors.
It also writes the figures that the blocks print, to which the tests hold the table.
"""

import csv
import json
import re
import sys
from pathlib import Path
from typing import Any

import blocks
from blocks import Block, Record, plain
from routines import NUMBER, NUMBERS, in_routines, named

HERE = Path(__file__).resolve().parent
PRINTED = HERE.parents[2] / "tests" / "config" / "roster" / "dnd5e_printed.csv"
ABILITIES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
COLUMNS = """
name id challenge cost hero_class health armor_class creature_type initiative_bonus save_bonus str_save
con_save int_save wis_save cha_save attack_bonus damage_dice weapons weapon_kind powers resistances
immunities vulnerabilities condition_immunities save_advantage traits legendary_actions
legendary_resistance regeneration regeneration_stopped_by parry relentless sneak_dice thorn_dice level
spells slots innate_spells spell_dc spell_attack spell_modifier left_out
""".split()  # noqa: SIM905
TRAITS = [
    "Magic Resistance",
    "Pack Tactics",
    "Swarm",
    "Blood Frenzy",
    "Reckless",
    "Undead Fortitude",
    "Evasion",
]
TIMINGS = {"Death Burst": "death", "Death Throes": "death", "Stench": "aura", "Fear Aura": "aura"}
PLAIN_NAMES = {
    "Deep Gnome (Svirfneblin)": "Deep Gnome",
    "Succubus/Incubus": "Succubus",
    "Vampire Vampire": "Vampire",
}
DEFAULTS = {"routine": 1, "count": 1, "targets": 1, "bonus": 0, "extra_bonus": 0, "dice": None}


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write(path: Path, columns: list[str], rows: list[Record]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows({key: cell(value) for key, value in row.items()} for row in rows)


def without_defaults(record: Record) -> Record:
    return {key: each for key, each in record.items() if key not in DEFAULTS or each != DEFAULTS[key]}


def cell(value: Any) -> str:
    """Records are written as JSON, which loads many times as fast as YAML."""
    if not isinstance(value, list):
        return str(value)
    if not any(isinstance(each, dict) for each in value):
        return "; ".join(map(str, value))
    return json.dumps([without_defaults(each) if isinstance(each, dict) else each for each in value])


def modifier(block: Block, ability: str) -> int:
    return int((block[next(each for each in ABILITIES if each.startswith(ability))] - 10) // 2)


def names(block: Block) -> Record:
    """A shapechanger's fighting form has the plain name, and keeps its longer one as an id."""
    full = block["name"].replace(",", "").removesuffix(" Form")
    name = PLAIN_NAMES.get(full, full.removesuffix(" Hybrid"))
    return {"name": name, "id": full if name != full else ""}


def damage_list(entries: list[str]) -> list[str]:
    words = []
    for text in entries:
        if exception := re.search(r"nonmagical weapons(?: that aren't (\w+))?", text):
            words.append(f"nonmagical_unless_{exception[1]}" if exception[1] else "nonmagical")
        elif " " not in text or text == "damage from spells":  # left_out.csv has the rest.
            words.append(text.split()[-1])
    return words


def defences(block: Block) -> Record:
    worn = [
        each
        for each in block["armor_class"]
        if each.get("spell", {}).get("index", "mage-armor") == "mage-armor"
    ]
    proficient = {each["proficiency"]["index"]: each["value"] for each in block["proficiencies"]}
    row: Record = {"health": block["hit_points"], "armor_class": max(each["value"] for each in worn)}
    for ability in (each[:3] for each in ABILITIES):
        save = proficient.get(f"saving-throw-{ability}", modifier(block, ability))
        row["save_bonus" if ability == "dex" else f"{ability}_save"] = save
    for kind in ("resistances", "immunities", "vulnerabilities"):
        row[kind] = damage_list(block[f"damage_{kind}"])
    return row | {
        "condition_immunities": list(dict.fromkeys(each["index"] for each in block["condition_immunities"]))
    }


def traits(block: Block, left_out: list[str]) -> Record:
    row: Record = {"traits": [], "save_advantage": []}
    for trait in block.get("special_abilities", []) + block.get("reactions", []):
        name, text = plain(trait["name"]), trait["desc"]
        number, dice = re.findall(r"\d+", text), re.findall(r"\d+d\d+", text)
        if name in TRAITS:
            row["traits"].append(name.lower().replace(" ", "_"))
        elif name in ("Parry", "Relentless", "Regeneration"):
            row[name.lower()] = number[0]
            if stopped := re.search(r"takes (\w+)(?: or (\w+))? damage.*doesn't function", text):
                row["regeneration_stopped_by"] = [each for each in stopped.groups() if each]
        elif name == "Legendary Resistance":
            row["legendary_resistance"] = trait["usage"]["times"]
        elif name in ("Sneak Attack", "Martial Advantage", "Heated Body"):
            row["thorn_dice" if name == "Heated Body" else "sneak_dice"] = dice[0]
        elif "weapon attacks are magical" in text:
            row["weapon_kind"] = "magical"
        elif name not in left_out and (
            against := re.search(r"advantage on .*saving throws.* against(.*)", text)
        ):
            row["save_advantage"] += re.findall(blocks.CONDITIONS, against[1])
    return row


def spellcasting(block: Block, known: set[str]) -> Record:
    for casting in (
        each["spellcasting"] for each in block.get("special_abilities", []) if "spellcasting" in each
    ):
        spells = {each["name"].lower().replace(" ", "_"): each for each in casting["spells"]}
        spells = {name: spell for name, spell in spells.items() if name in known}
        if not spells:
            continue
        bonus = modifier(block, casting["ability"]["index"])
        row = {
            "spell_dc": casting["dc"],
            "spell_attack": casting.get("modifier", ""),
            "spell_modifier": bonus,
        }
        if "slots" in casting:
            return row | {
                "level": casting["level"],
                "spells": list(spells),
                "slots": list(casting["slots"].values()),
            }
        uses = {name: spell.get("usage", {}).get("times") for name, spell in spells.items()}
        return row | {
            "innate_spells": [{"name": name} | ({"uses": n} if n else {}) for name, n in uses.items()]
        }
    return {}


def add_legendary_option(option: Block, row: Record) -> None:
    cost = {"legendary_cost": int(next(iter(re.findall(r"Costs (\d)", option["name"])), 1))}
    text = option["desc"].lower()
    if "casts a cantrip" in text:
        row["spells"][0] = {"spell": row["spells"][0]} | cost
    elif own := blocks.power(option, "legendary"):
        row["powers"].append(own | cost)
    else:
        for name in dict.fromkeys(each["name"] for each in row["weapons"] + row["powers"]):
            if name.lower().removesuffix("s") in text:
                (named(row["weapons"] + row["powers"], name) or {}).update(cost)


def monster(block: Block, left_out: list[str], spells: set[str]) -> Record:
    actions = [each for each in block.get("actions", []) if plain(each["name"]) not in left_out]
    weapons = [weapon for each in actions if (weapon := blocks.weapon(block["index"], each))]
    timed = [(each, "action") for each in actions if "Attack:" not in each["desc"]]
    timed += [
        (each, TIMINGS[each["name"]])
        for each in block.get("special_abilities", [])
        if each["name"] in TIMINGS
    ]
    row = names(block) | defences(block) | traits(block, left_out) | spellcasting(block, spells)
    row |= {
        "challenge": block["challenge_rating"],
        "cost": block["xp"],
        "creature_type": block["type"].split()[-1].removesuffix("s"),
        "initiative_bonus": modifier(block, "dex"),
        "weapons": in_routines(block, weapons),
        "powers": [power for each, timing in timed if (power := blocks.power(each, timing))],
        "left_out": left_out,
    }
    for option in block.get("legendary_actions", []):
        row["legendary_actions"] = 3
        if plain(option["name"]) not in left_out:
            add_legendary_option(option, row)
    return row if weapons else row | {"attack_bonus": 0, "damage_dice": 0}


def printed(block: Block) -> Record:
    """The count in its Multiattack and the means in its text, found without the reading of the rest."""
    everything = [
        each for key in ("actions", "legendary_actions", "special_abilities") for each in block.get(key, [])
    ]
    multiattack = next((each["desc"] for each in everything if each["name"] == "Multiattack"), "")
    count = re.search(rf"makes? (?:either )?({NUMBER})\b", multiattack)
    means = []
    for each in everything:
        figures = re.findall(r"(\d+) (?:\([^)]*\) (?:\w+ ){0,3}|[a-z]+ )damage", each["desc"])
        means += [f"{plain(each['name'])}={figure}" for figure in dict.fromkeys(figures)]
    return {"name": names(block)["name"], "attacks": NUMBERS[count[1]] if count else "", "means": means}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    stat_blocks = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    gaps = {row["name"]: row["left_out"].split(", ") for row in rows_of(HERE / "left_out.csv")}
    spells = {row["id"] for row in rows_of(HERE.parent / "spells.csv")}
    heroes = [
        {"name": row["id"].title(), "hero_class": row["id"], "left_out": ["race", "feats", "magic items"]}
        for row in rows_of(HERE.parent / "classes.csv")
    ]
    monsters = [monster(block, gaps.get(block["name"], []), spells) for block in stat_blocks]
    write(HERE.parent / "units.csv", COLUMNS, heroes + monsters)
    write(PRINTED, ["name", "attacks", "means"], [printed(block) for block in stat_blocks])


if __name__ == "__main__":
    main()
