# Dragonite dances once behind Multiscale, and then attacks. Snorlax has Ice Beam for it.
ruleset: pokemon
attacker: {unit: dragonite, level: 50, nature: adamant, ev_atk: 252, ev_spe: 252, ability: multiscale, item: lum_berry,
           moves: [dragon_dance, dragon_claw], pp: [1]}
defender: {unit: snorlax, level: 50, nature: bold, ev_hp: 252, item: leftovers, moves: [ice_beam]}
