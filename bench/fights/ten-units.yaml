# Ten made-up units with prices, for the questions that need a roster.
ruleset: dnd5e
roster:
  - {name: Rat, cost: 5, health: 4, armor_class: 11, attack_bonus: 3, damage_dice: 1d4}
  - {name: Thief, cost: 6, health: 7, armor_class: 13, attack_bonus: 4, damage_dice: 1d6}
  - {name: Spear, cost: 8, health: 11, armor_class: 14, attack_bonus: 3, damage_dice: 1d6, damage_bonus: 1}
  - {name: Hound, cost: 10, health: 11, armor_class: 13, attack_bonus: 4, damage_dice: 2d4, damage_bonus: 2}
  - {name: Raider, cost: 12, health: 15, armor_class: 13, attack_bonus: 5, damage_dice: 1d12, damage_bonus: 3}
  - {name: Shield, cost: 15, health: 22, armor_class: 18, attack_bonus: 3, damage_dice: 1d8, damage_bonus: 1}
  - {name: Brute, cost: 20, health: 32, armor_class: 12, attack_bonus: 4, damage_dice: 1d6, damage_bonus: 2, attacks: 2}
  - {name: Bruin, cost: 24, health: 34, armor_class: 11, attack_bonus: 6, damage_dice: 2d6, damage_bonus: 4}
  - {name: Hulk, cost: 30, health: 59, armor_class: 11, attack_bonus: 6, damage_dice: 2d8, damage_bonus: 4}
  - {name: Champion, cost: 40, health: 52, armor_class: 18, attack_bonus: 5, damage_dice: 2d6, damage_bonus: 3, attacks: 2}
attacker: 2 raider
defender: 3 spear
