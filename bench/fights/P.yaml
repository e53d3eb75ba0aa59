ruleset: polytopia
attacker: {name: Archer, attack: 3, defence: 1, health: 5, stars: 10}
defender: {name: Warrior, attack: 3, defence: 2, health: 5}
