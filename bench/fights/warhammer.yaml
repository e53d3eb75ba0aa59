# Twenty models with three weapons, into a unit with a leader. The datasheets are made up.
ruleset: warhammer-40k
attacker:
  - name: Warrior
    count: 20
    weapons:
      - {name: Rifle, attacks: 1, rapid_fire: 1, skill: 4, strength: 4, lethal_hits: true}
      - {name: Carbine, attacks: 2, skill: 4, strength: 5, ap: -1, sustained_hits: 1}
      - {name: Grenade, attacks: 1, skill: 4, strength: 3, damage: d3, devastating_wounds: true}
defender:
  - {name: Guard, count: 10, wounds: 2, toughness: 4, save: 3}
  - {name: Captain, wounds: 5, toughness: 4, save: 3, invulnerable: 4, feel_no_pain: 5, leader: true}
rules: {half_range: true}
