# A bout that goes on until one falls.
ruleset: fire-emblem
attacker: {name: Mercenary, health: 28, attack: 17, defence: 8, speed: 13, hit: 105, avoid: 31, crit: 7, crit_avoid: 5}
defender: {name: Knight, health: 30, attack: 21, defence: 11, speed: 5, hit: 88, avoid: 12, crit: 3, crit_avoid: 2}
rules: {exchanges: 100}
