# The published calculator's first example.
ruleset: polytopia
attacker: {name: Knight, attack: 4, defence: 3, health: 10}
defender: {name: Swordsman, attack: 2, defence: 3, health: 8}
rules: {terrain: forest, variance: 10%}
