# Germany attacks Moscow, and keeps one land unit to take it. Try --set rules.low_luck=true.
ruleset: axis-and-allies-1942
attacker: 20 infantry, 6 artillery, 12 tank, 4 fighter, bomber
defender: 2 aa_gun, 28 infantry, 3 artillery, 3 tank, 4 fighter
rules: {keep_land_unit: true}
