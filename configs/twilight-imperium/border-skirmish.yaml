# The cheapest ships are lost first. Try --set rules.losses=listed with another order.
ruleset: twilight-imperium
attacker: 2 fighter, carrier, dreadnought
defender: destroyer, 2 cruiser
