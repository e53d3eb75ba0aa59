# Made-up creatures. Each entry is one stack.
ruleset: heroes3
attacker:
  - {name: Guards, creatures: 5, hit_points: 10, attack: 4, defence: 5, min_damage: 2, max_damage: 3, speed: 4}
  - {name: Hounds, creatures: 1, hit_points: 12, attack: 7, defence: 3, min_damage: 4, max_damage: 5, speed: 7, no_retaliation: true}
defender:
  - {name: Raiders, creatures: 5, hit_points: 10, attack: 7, defence: 5, min_damage: 3, max_damage: 4, speed: 6}
