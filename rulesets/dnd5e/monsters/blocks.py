"""Reads the weapons and powers out of a stat block's text."""

import re
from typing import Any

Block = dict[str, Any]
Record = dict[str, Any]

AMOUNT = r"(?P<mean>\d+)(?: \((?P<dice>\d+d\d+)(?: ?(?P<sign>[+-]) ?(?P<bonus>\d+))?\))?"
DAMAGE = AMOUNT + r" (?P<type>[a-z]+)(?: or \w+)? damage"
CONDITIONS = "prone|frightened|poisoned|blinded|stunned|paralyzed"
# Their hits do something that the rules cannot say, and which would be misread as a rider.
WITHOUT_RIDER = {("cockatrice", "Bite"), ("kraken", "Bite"), ("purple-worm", "Bite")}


def plain(name: str) -> str:
    """Without a remark in brackets."""
    return name.split(" (")[0]


def bonus_of(damage: re.Match[str]) -> int:
    if not damage["dice"]:
        return int(damage["mean"])
    return int(damage["sign"] + damage["bonus"]) if damage["bonus"] else 0


def notation(damage: re.Match[str]) -> str:
    bonus = bonus_of(damage)
    return f"{damage['dice'] or ''}{bonus:+}".lstrip("+") if bonus else damage["dice"]


def duration(text: str) -> str:
    if re.search(r"repeat the saving throw (at the end of|on) each", text):
        return "save"
    if "until the start of its next turn" in text:
        return "turn"
    return "round" if re.search(r"until the end of the [\w ]+'s next turn", text) else "fight"


def effect_of_save(text: str) -> Record:
    """What a failed save costs, or nothing if the rules cannot say it."""
    save = re.search(r"DC (\d+) (\w{3})\w+ saving throw", text)
    if not save:
        return {}
    outcome = re.sub(r"If the poison damage reduces.*", "", text[save.end() :], flags=re.DOTALL)
    effect: Record = {}
    if damage := re.search(rf"(?:taking|or take) {DAMAGE}(?P<rest>.*)", outcome):
        effect = {"save_dice": notation(damage), "save_type": damage["type"]}
        if more := re.match(rf" plus {DAMAGE}", damage["rest"]):
            effect |= {"extra_dice": notation(more), "extra_type": more["type"]}
        if "half as much" not in outcome:
            effect["half"] = False
    if condition := re.search(rf"\b(?:be|become|is|and) (?:knocked )?({CONDITIONS})", outcome):
        effect["condition"] = condition[1]
        if condition[1] != "prone":
            effect["lasts"] = duration(outcome)
    if re.search(r"other than an (elf or )?undead|non-undead|[Ee]ach living", text):
        effect["spares"] = ["undead", "construct"] if "living" in text else ["undead"]
    return {"save": save[2].lower(), "dc": int(save[1])} | effect if effect.keys() - {"spares"} else {}


def rider(text: str) -> Record:
    effect = effect_of_save(text)
    if not effect and re.search(r"grappled \(escape.*restrained", text):
        effect = {"condition": "restrained", "lasts": "held"}
    ongoing = re.search(rf"takes {DAMAGE}", text)
    if "condition" in effect and ongoing and "at the start of each of" in text:
        effect |= {"ongoing_dice": notation(ongoing), "save_type": ongoing["type"]}
    return effect


def weapon(monster: str, action: Block) -> Record | None:
    """None for what is no attack, or does nothing that the rules can say."""
    text = action["desc"].strip()
    head = re.match(r"(Melee|Ranged)(?: or Ranged)? (Weapon|Spell) Attack: \+(\d+) to hit(.*?)Hit: ", text)
    if not head:
        return None
    name, hit = plain(action["name"]), text[head.end() :]
    record: Record = {"name": name, "attack_bonus": int(head[3])}
    if head[1] == "Ranged":
        record["ranged"] = True
    # The first figure is for one hand, and for the monster as it usually is.
    if damage := re.match(DAMAGE, hit):
        record |= {"dice": damage["dice"], "bonus": bonus_of(damage), "type": damage["type"]}
        if extra := re.match(rf"[^.]*? plus {DAMAGE}", hit):
            record |= {
                "extra_dice": extra["dice"],
                "extra_bonus": bonus_of(extra),
                "extra_type": extra["type"],
            }
    if needs := re.search(r"one (prone) creature|incapacitated, or (restrained)", head[4]):
        record["needs"] = needs[1] or needs[2]
    effect = {} if (monster, name) in WITHOUT_RIDER else rider(hit)
    if "save" in effect and head[2] == "Spell":
        effect["magical"] = True
    return record | effect if damage or effect else None


def enemies_caught(text: str) -> int:
    if re.search(r"\bline\b(?! of sight)", text):
        return 2
    if cone := re.search(r"(\d+)-?\s?(?:foot|ft\.) cone", text):
        return 2 if int(cone[1]) <= 15 else 3 if int(cone[1]) <= 30 else 4
    if "three bolts" in text:
        return 3
    radius = re.search(r"(?:[Ee]ach|Any) [\w\- ]+?(?:within|in a) (\d+)", text)
    if not radius:
        return 1
    return 2 if int(radius[1]) <= 10 else 3 if int(radius[1]) <= 20 else 4


def power(ability: Block, timing: str) -> Record | None:
    name, text = plain(ability["name"]), ability["desc"]
    if name == "Breath Weapons":  # The first is the one that does damage.
        name, text = text.split("\n")[1].split(". ", 1)
    effect = effect_of_save(text)
    if not effect:
        return None
    record: Record = {"name": name, "targets": enemies_caught(text)} | effect
    usage = ability.get("usage", {})
    if usage.get("type") == "recharge on roll":
        record["recharge"] = round((7 - usage["min_value"]) / 6, 12)
    elif usage:
        record["uses"] = usage.get("times", 1)
    if "magic" in text:
        record["magical"] = True
    if name == "Frightful Presence":
        record |= {"targets": "all", "uses": 1}
    if name in ("Frightful Presence", "Horror Nimbus"):
        timing = "with_weapons"
    return record | ({"timing": timing} if timing != "action" else {})
