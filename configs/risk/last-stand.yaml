# In a long battle the attacker's third die outweighs the defender's ties.
ruleset: risk
attacker: {name: Invader, armies: 90}
defender: {name: Garrison, armies: 100}
