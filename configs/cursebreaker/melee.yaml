# The enemy is made up: its stats are not the game's.
ruleset: cursebreaker
attacker:
  name: Swordsman
  style: melee
  health: 150
  interval: 2.4
  swordsmanship: 40
  melee_accuracy: 55
  melee_damage: 25
  melee_protection: 60
  critical_strike: 5
defender:
  name: Ogre (made up)
  style: plain
  health: 500
  interval: 3
  max_damage: 18
  melee_accuracy: 70
  melee_protection: 50
