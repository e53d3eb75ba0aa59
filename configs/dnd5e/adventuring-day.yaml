# The made-up party meets three encounters with no rest, so its hit points and spells must last.
ruleset: dnd5e
roster: party.csv
attacker: fighter, rogue, cleric, wizard
waves:
  - 4 goblin
  - 2 orc, wolf
  - ogre
tactics: {attacker: weakest, defender: random}
rules: {roll_initiative: true}
simulation: {method: simulate, trials: 1000}    # for finer odds, add --trials 100000
