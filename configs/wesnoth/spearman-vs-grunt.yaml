# A spearman on good ground attacks a wounded grunt in the open.
ruleset: wesnoth
attacker: {name: Spearman, health: 24, damage: 7, strikes: 3, hit_chance: 60%, first_strike: true}
defender: {name: Grunt, health: 18, damage: 9, strikes: 2, hit_chance: 40%}
