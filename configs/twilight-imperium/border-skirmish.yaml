# Ships are lost in the order listed, so the cheapest come first.
ruleset: twilight-imperium
attacker: 2 fighter, carrier, dreadnought
defender: destroyer, 2 cruiser
