# Sucker Punch wins if Gengar attacks, and has three uses left. Iron Head wins if Gengar stalls. Both must mix their choices.
ruleset: pokemon
attacker: {unit: kingambit, level: 50, health: 30, moves: [sucker_punch, iron_head], pp: [3]}
defender: {unit: gengar, level: 50, health: 60, moves: [aura_sphere, nasty_plot]}
tactics: best
