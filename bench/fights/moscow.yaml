# The largest land battle among the cases. The attacker takes the territory 0.2393659199 of the time.
ruleset: axis-and-allies-1942
attacker: 20 infantry, 6 artillery, 8 tank, 4 fighter, bomber
defender: 2 aa_gun, 28 infantry, 3 artillery, 3 tank, 4 fighter
rules: {keep_land_unit: true}
