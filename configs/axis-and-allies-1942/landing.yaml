# A landing in France. The ships bombard in the first round, and cannot be hit.
ruleset: axis-and-allies-1942
attacker: 5 infantry, 2 artillery, tank, 3 fighter, bomber, battleship, cruiser
defender: aa_gun, 8 infantry, 2 tank, fighter
rules: {keep_land_unit: true}
