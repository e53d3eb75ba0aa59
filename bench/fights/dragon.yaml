# Four ready-made heroes of level 5 against an adult dragon, with its whole stat block.
ruleset: dnd5e
rules: {roll_initiative: true}
tactics: {defender: random}
attacker: fighter level=5, rogue level=5, cleric level=5, wizard level=5
defender: adult red dragon
