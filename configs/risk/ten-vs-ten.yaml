# Count only the armies that fight: one more stays behind in the attacker's territory.
ruleset: risk
attacker: {armies: 10}
defender: {armies: 10}
