# These enemies are made up. They are not the game's own.
ruleset: cursebreaker
defaults: {style: plain}
units:
  - {name: Made-up rat, health: 60, interval: 2, melee_accuracy: 20, melee_protection: 10, max_damage: 4}
  - {name: Made-up wolf, health: 180, interval: 1.8, melee_accuracy: 60, melee_protection: 25, max_damage: 12}
  - {name: Made-up bandit, health: 300, interval: 2.4, melee_accuracy: 70, melee_protection: 50, max_damage: 18}
  - {name: Made-up crab, health: 120, interval: 3, melee_accuracy: 30, melee_protection: 160, max_damage: 8}
  - {name: Made-up troll, health: 700, interval: 3.6, melee_accuracy: 80, melee_protection: 40, max_damage: 35}
