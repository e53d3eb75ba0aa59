# Reads cdn/json/monsters.json of the OSRS Wiki's DPS calculator (github.com/weirdgloop/osrs-dps-calc).
# Put a copy of this map beside that file. It reads the monsters that fight in plain melee, and names the rest.
ruleset: osrs
file: monsters.json
other_columns: ignore
missing_columns: ignore
columns:
  name: name
  version: name
  speed: speed
  skills.hp: health
  skills.atk: attack_level
  skills.str: strength_level
  skills.def: defence_level
  offensive.atk: attack_bonus
  offensive.str: strength_bonus
  defensive.slash: defence_bonus # Or stab or crush, to suit your weapon.
  style: styles
  max_hit: max_hit_in_words
  number(max_hit): stated_max_hit
  defensive.flat_armour: flat_armour
leave_out:
  it has no attack speed: speed <= 0
  it does not fight in melee alone: >-
    not (styles == "stab" or styles == "slash" or styles == "crush" or styles == "melee"
    or styles == "stab slash crush")
  its max hit is not the one that its strength gives: >-
    max_hit_in_words != ""
    and stated_max_hit != floor(((strength_level + 9) * (strength_bonus + 64) + 320) / 640)
  flat armour is not modelled: not (flat_armour == "" or flat_armour == "0")
  the file has two that nothing tells apart: name == "Jhallan"
