# Attacking recklessly gives advantage to both sides. Try --set attacker.roll=normal --set defender.roll=normal.
ruleset: dnd5e
attacker: {name: Barbarian, health: 32, armor_class: 14, attack_bonus: 5, damage_dice: 1d12, damage_bonus: 5, roll: advantage}
defender: {name: Guard captain, health: 39, armor_class: 17, attack_bonus: 4, damage_dice: 2d6, damage_bonus: 2, roll: advantage}
