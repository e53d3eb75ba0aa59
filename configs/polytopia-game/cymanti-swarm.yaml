# Poison halves the walls' bonus, so the order matters. Try `battlecalc plan` with --may-explode.
ruleset: polytopia-game
attacker:
  - {unit: hexapod}
  - {unit: doomux, health: 6}
  - {unit: kiton}
  - {unit: phychi, attacks: 2}
  - {unit: centipede, health: 12}
defender: {unit: swordsman, veteran: true, defence_bonus: walls}
