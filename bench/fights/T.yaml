ruleset: theresmore
attacker: {attack: 60, defence: 40, health: 120}
defender: {attack: 70, defence: 35, health: 100}
rules: {variance: 15%}
