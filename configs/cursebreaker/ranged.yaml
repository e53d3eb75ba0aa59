# The enemy is made up: its stats are not the game's.
ruleset: cursebreaker
attacker:
  name: Archer
  style: ranged
  health: 120
  interval: 1.8
  archery: 35
  ranged_accuracy: 60
  ranged_damage: 12
  melee_protection: 35
  critical_strike: 10
defender:
  name: Bandit (made up)
  style: plain
  health: 220
  interval: 2.4
  max_damage: 12
  melee_accuracy: 45
  ranged_protection: 40
