# A fighter with a longsword and Extra Attack, against an ogre with a greatclub.
ruleset: dnd5e
attacker: {name: Fighter, health: 44, armor_class: 16, attack_bonus: 6, damage_dice: 1d8, damage_bonus: 3, attacks: 2}
defender: {name: Ogre, health: 59, armor_class: 11, attack_bonus: 6, damage_dice: 2d8, damage_bonus: 4}
