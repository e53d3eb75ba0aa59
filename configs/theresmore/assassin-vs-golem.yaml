# The published calculator's second example.
ruleset: theresmore
attacker: {name: Assassin, attack: 70, defence: 20, health: 70}
defender: {name: Golem, attack: 40, defence: 60, health: 150}
rules: {variance: 20%}
