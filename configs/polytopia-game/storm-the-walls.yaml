# Three units attack a wounded giant behind city walls, in the order listed.
# `battlecalc plan` on this file finds a better order.
ruleset: polytopia-game
attacker:
  - {unit: warrior, veteran: true}
  - {unit: archer, health: 7}
  - {unit: catapult}
defender: {unit: giant, health: 31, defence_bonus: walls}
