"""Arranges a monster's weapons in routines, as its Multiattack and its charge say."""

import re

from blocks import AMOUNT, Block, Record, effect_of_save, plain

NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
NUMBER = "|".join(NUMBERS)
Routine = list[tuple[Record, int]]

# Multiattacks that have alternatives, or a wording of their own. A bar parts the routines, and "thrown" makes
# a weapon ranged. A form that lacks one of a routine's weapons lacks that routine.
IRREGULAR = {
    "bandit-captain": "2 scimitar, 1 dagger | 2 thrown dagger",
    "barbed-devil": "1 tail, 2 claw | 2 hurl",
    "behir": "1 bite, 1 constrict",
    "centaur": "1 pike, 1 hooves | 2 longbow",
    "dragon-turtle": "1 bite, 2 claw | 1 bite, 1 tail",
    "drider": "3 longsword | 3 longbow | 2 longsword, 1 bite | 2 longbow, 1 bite",
    "efreeti": "2 scimitar | 2 hurl",
    "glabrezu": "2 pincer, 2 fist",
    "gladiator": "3 spear | 2 thrown spear",
    "grick": "1 tentacles, 1 beak",
    "half-red-dragon-veteran": "2 longsword, 1 shortsword",
    "horned-devil": "2 fork, 1 tail | 2 fork, 1 hurl | 3 hurl",
    "hydra": "5 bite",
    "lizardfolk": "1 bite, 1 heavy | 1 bite, 1 javelin",
    "manticore": "1 bite, 2 claw | 3 tail",
    "medusa": "1 snake, 2 shortsword | 2 longbow",
    "merrow": "1 bite, 1 claws | 1 bite, 1 harpoon",
    "oni": "2 claw | 2 glaive",
    "roper": "4 tendril, 1 bite",
    "sahuagin": "1 bite, 1 claws | 1 bite, 1 spear",
    "scout": "2 shortsword | 2 longbow",
    "vampire-spawn": "2 claws | 1 claws, 1 bite",
    "vampire-vampire": "2 unarmed | 1 unarmed, 1 bite",
    "veteran": "2 longsword, 1 shortsword",
    "violet-fungus": "2 rotting",
    "werebear": "2 claw | 2 greataxe",
    "wereboar": "2 maul | 1 maul, 1 tusks",
    "wererat": "2 shortsword | 1 shortsword, 1 bite | 2 hand",
    "weretiger": "2 scimitar | 2 longbow | 2 claw",
    "werewolf": "2 spear | 1 bite, 1 claws",
    "wight": "2 longsword | 2 longbow | 1 longsword, 1 life",
}


def named(weapons: list[Record], word: str) -> Record | None:
    stem = word.lower().removesuffix("s")
    return next((each for each in weapons if re.search(rf"\b{stem}", each["name"].lower())), None)


def mean_damage(weapon: Record) -> float:
    rolls = [weapon[key].split("d") for key in ("dice", "extra_dice", "save_dice") if weapon.get(key)]
    return float(weapon.get("bonus", 0) + sum(int(count) * (int(sides) + 1) / 2 for count, sides in rolls))


def spelt_out(text: str, weapons: list[Record]) -> list[Routine]:
    found = []
    for alternative in text.split(" | "):
        routine = []
        for count, *words in (part.split() for part in alternative.split(", ")):
            if weapon := named(weapons, words[-1]):
                routine.append((weapon | {"ranged": True} if "thrown" in words else weapon, int(count)))
        if len(routine) == len(alternative.split(", ")):
            found.append(routine)
    return found


def multiattack(block: Block, weapons: list[Record]) -> list[Routine]:
    text = next((each["desc"] for each in block.get("actions", []) if each["name"] == "Multiattack"), None)
    if text is None:
        return []
    index = block["index"]
    if irregular := IRREGULAR.get(index.split("-")[0] if index.startswith("were") else index):
        return spelt_out(irregular, weapons)
    parts = re.findall(rf"({NUMBER}) (?:attacks? )?with its (\w+)", text)
    parts = parts or re.findall(rf"({NUMBER}) (?!melee)(\w+) attack", text)
    if parts:
        return spelt_out(", ".join(f"{NUMBERS[count]} {word}" for count, word in parts), weapons)
    free = re.search(rf"({NUMBER}) (melee )?attacks", text)
    if not free:
        raise ValueError(f"{index}: add its Multiattack to IRREGULAR")
    allowed = [each for each in weapons if not (free[2] and each.get("ranged"))]
    return [[(max(allowed, key=mean_damage), NUMBERS[free[1]])]]


def opening(block: Block, weapons: list[Record], routines: list[Routine]) -> Routine:
    """The first routine that has the charge's weapon, with that weapon's first attack charged."""
    for trait in block.get("special_abilities", []):
        if plain(trait["name"]) not in ("Charge", "Pounce", "Trampling Charge"):
            continue
        word, text = re.split(r"hits it with (?:an?|its) (\w+)", trait["desc"])[1:]
        weapon = named(weapons, word)
        if weapon is None:
            raise ValueError(f"{block['index']}: it has no {word} to charge with")
        charged = weapon | effect_of_save(text)
        if extra := re.search(rf"extra {AMOUNT}(?: (?P<type>[a-z]+))? damage", text):
            charged |= {"extra_dice": extra["dice"], "extra_type": extra["type"] or weapon["type"]}
        found = []
        for each, count in next(each for each in routines if any(one == weapon for one, _ in each)):
            found += [(charged, 1), (each, count - 1)] if each == weapon else [(each, count)]
        if bonus := re.search(r"can make (?:one|another) (?:attack with its )?(\w+)", text):
            found.append(((named(weapons, bonus[1]) or {}) | {"needs": "prone"}, 1))
        return [(each, count) for each, count in found if count > 0]
    return []


def in_routines(block: Block, weapons: list[Record]) -> list[Record]:
    routines = multiattack(block, weapons)
    if not routines and any(each["name"] == "Multiattack" for each in block.get("actions", [])):
        raise ValueError(f"{block['index']}: its Multiattack names a weapon that it lacks")
    used = {weapon["name"] for routine in routines for weapon, _ in routine}
    routines += [[(weapon, 1)] for weapon in weapons if weapon["name"] not in used]
    records = [
        weapon | {"routine": number, "count": count}
        for number, routine in enumerate(routines, 1)
        for weapon, count in routine
    ]
    return records + [
        weapon | {"opening": True, "count": count} for weapon, count in opening(block, weapons, routines)
    ]
