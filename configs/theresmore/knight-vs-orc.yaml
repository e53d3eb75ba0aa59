# The published calculator's first example. The Knight needs at most 5 attacks and the Orc at least 7.
ruleset: theresmore
attacker: {name: Knight, attack: 60, defence: 40, health: 120}
defender: {name: Orc, attack: 55, defence: 35, health: 100}
rules: {variance: 15%}
