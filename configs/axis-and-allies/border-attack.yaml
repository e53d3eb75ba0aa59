# The cheapest units are lost first. Try --set rules.retreat_at=1.
ruleset: axis-and-allies
attacker: 2 infantry, artillery, tank
defender: 3 infantry
