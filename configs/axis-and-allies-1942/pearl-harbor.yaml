# Japan strikes the fleet off Hawaii. Try it without the attacker's submarine.
ruleset: axis-and-allies-1942
attacker: submarine, cruiser, 2 fighter, bomber
defender: submarine, destroyer, carrier, fighter
