# Does Garchomp's Earthquake knock out a bulky Clefable in two turns, through Leftovers?
ruleset: pokemon
attacker: {unit: garchomp, nature: adamant, ev_atk: 252, ev_spe: 252, moves: [earthquake]}
defender: {unit: clefable, ev_hp: 252, ev_def: 140, item: leftovers, moves: [splash]}
rules: {rounds: 2}
