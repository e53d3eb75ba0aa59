# Reads cdn/json/monsters.json of the OSRS Wiki's DPS calculator (github.com/weirdgloop/osrs-dps-calc).
# Put a copy of this map beside that file. Every monster is taken to attack in melee.
ruleset: osrs
file: monsters.json
# With no speed it never attacks, and the file has two Jhallans that nothing tells apart.
where: speed > 0 and name != "Jhallan"
other_columns: ignore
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
