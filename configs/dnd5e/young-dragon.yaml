# Is a young red dragon deadly for four heroes of level 7? Try --set let.level=9.
ruleset: dnd5e
let: {level: 7}
attacker:
  - {unit: fighter, level: = level}
  - {unit: rogue, level: = level}
  - {unit: cleric, level: = level}
  - {unit: wizard, level: = level}
defender: young red dragon
tactics: {defender: random}
rules: {roll_initiative: true}
simulation: {method: simulate, trials: 1000}    # for finer odds, add --trials 100000
