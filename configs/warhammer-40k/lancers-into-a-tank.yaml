# Made-up datasheets. Lancers charge a vehicle.
ruleset: warhammer-40k
attacker:
  - name: Lancer
    count: 3
    weapons: [{name: Shock lance, melee: true, attacks: 4, skill: 3, strength: 6, ap: -2, damage: 2, lance: true, anti: 4, anti_keyword: vehicle, devastating_wounds: true}]
defender: {name: Tank, wounds: 12, toughness: 10, save: 3, keywords: [vehicle]}
rules: {phase: melee, charged: true}
