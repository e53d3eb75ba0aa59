# Seven made-up minions against seven, with summons.
ruleset: battlegrounds
attacker:
  - {name: Reaper, attack: 6, health: 6, cleave: true, tier: 4}
  - {name: Nest, attack: 3, health: 3, abilities: [{kind: deathrattle_summon, count: 2, attack: 2, health: 2}]}
  - {name: Squire, attack: 4, health: 2, divine_shield: true}
  - {name: Banner, attack: 2, health: 2, abilities: [{kind: deathrattle_buff, attack: 1, health: 1}]}
  - {name: Acolyte, attack: 3, health: 2, reborn: true, taunt: true}
  - {name: Brute, attack: 5, health: 7, tier: 3}
  - {name: Jackal, attack: 2, health: 3, abilities: [{kind: gain_on_friend_death, attack: 2, health: 1}]}
defender:
  - {name: Hawk, attack: 4, health: 6, windfury: true, tier: 3}
  - {name: Bomb, attack: 2, health: 2, abilities: [{kind: deathrattle_damage, damage: 4}]}
  - {name: Golem, attack: 4, health: 4, abilities: [{kind: deathrattle_summon, attack: 3, health: 3}]}
  - {name: Spore, attack: 1, health: 1, venomous: true, tier: 5}
  - {name: Wall, attack: 3, health: 9, taunt: true, tier: 2}
  - {name: Knight, attack: 6, health: 6, divine_shield: true, tier: 4}
  - {name: Ogre, attack: 7, health: 7, tier: 4}
