# Berserk keeps the fight going, while drain heals the ghost. The damage figures are made up.
ruleset: wesnoth
attacker: {name: Berserker, health: 34, damage: 2, strikes: 4, hit_chance: 50%, berserk: true}
defender: {name: Ghost, health: 15, max_health: 18, damage: 4, strikes: 3, hit_chance: 50%, drain: true}
