# The largest sea battle among the cases. The attacker wins 0.5849813955 of the time.
ruleset: axis-and-allies-1942
attacker: 4 submarine, 2 destroyer, cruiser, carrier, 4 fighter, bomber, battleship
defender: 2 submarine, 2 destroyer, 2 carrier, 4 fighter, 2 battleship, 3 transport
