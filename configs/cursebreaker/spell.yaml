# The enemy is made up: its stats are not the game's. With no potions, either side may fall.
ruleset: cursebreaker
attacker:
  name: Mage
  style: spell
  health: 90
  interval: 3
  magic: 45
  spell_level: 30
  spell_accuracy: 40
  spell_damage: 6
  melee_protection: 20
defender:
  name: Wraith (made up)
  style: plain
  health: 300
  interval: 2.2
  max_damage: 14
  melee_accuracy: 50
  spell_resistance: 70
rules: {potions: false}
