# Made-up minions. A token line meets a cleaver behind a taunt.
ruleset: battlegrounds
attacker:
  - {name: Nest, attack: 2, health: 2, abilities: [{kind: deathrattle_summon, count: 2, attack: 1, health: 1}]}
  - {name: Squire, attack: 3, health: 1, divine_shield: true}
  - {name: Jackal, attack: 2, health: 2, abilities: [{kind: gain_on_friend_death, attack: 2, health: 1}]}
defender:
  - {name: Reaper, attack: 3, health: 4, cleave: true, tier: 4}
  - {name: Wall, attack: 2, health: 6, taunt: true}
rules: {attacker_tier: 3, defender_tier: 4}
expect: {attacker_win: 0.625, draw: 0.125}
