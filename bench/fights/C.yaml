ruleset: cursebreaker
attacker:
  {style: plain, melee_accuracy: 95, melee_protection: 60, health: 150, max_damage: 46, critical_strike: 5, interval: 2.4}
defender:
  {style: plain, melee_accuracy: 70, melee_protection: 50, health: 500, max_damage: 18, critical_strike: 0, interval: 3}
