# Made-up datasheets. A squad shoots at half range into a bodyguard and its leader.
ruleset: warhammer-40k
attacker:
  - {name: Trooper, count: 4, weapons: [{name: Rifle, attacks: 2, skill: 3, strength: 4, ap: -1, damage: 1}]}
  - {name: Gunner, weapons: [{name: Fusion gun, skill: 3, strength: 9, ap: -4, damage: d6, melta: 2}]}
defender:
  - {name: Guard, count: 3, wounds: 2, toughness: 4, save: 3}
  - {name: Captain, wounds: 4, toughness: 4, save: 3, invulnerable: 4, leader: true}
rules: {half_range: true}
expect: {models_slain: 0.9817..0.9819, wounds_lost: 2.1774..2.1776}
