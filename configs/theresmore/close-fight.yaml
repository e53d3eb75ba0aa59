# Each side needs about ten attacks, so the rolls decide it.
ruleset: theresmore
attacker: {name: Knight, attack: 60, defence: 40, health: 290}
defender: {name: Warlord, attack: 70, defence: 35, health: 250}
rules: {variance: 50%}
