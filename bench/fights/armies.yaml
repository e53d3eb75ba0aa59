ruleset: axis-and-allies
attacker: 30 infantry, 10 artillery, 12 tank, 8 fighter
defender: 36 infantry, 8 artillery, 10 tank, 6 fighter
