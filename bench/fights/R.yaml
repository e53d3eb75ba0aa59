ruleset: risk
attacker: {armies: 100}
defender: {armies: 100}
