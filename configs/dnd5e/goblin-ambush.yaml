# A made-up party of about third level, in party.csv, against built-in monsters.
ruleset: dnd5e
roster: party.csv
attacker: fighter, rogue, cleric, wizard
defender: 4 goblin, ogre
tactics: {attacker: weakest, defender: random}
rules: {roll_initiative: true}
simulation: {method: simulate, trials: 1000}    # for finer odds, add --trials 100000
