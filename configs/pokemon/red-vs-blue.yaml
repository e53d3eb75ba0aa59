# Six against six at level 50. Each takes its first move until that has no uses left, and nobody switches.
ruleset: pokemon
attacker:
  - {unit: pikachu, level: 50, item: focus_sash, moves: [thunder_wave, thunderbolt, iron_tail], pp: [1, 3]}
  - {unit: espeon, level: 50, item: life_orb, moves: [psychic, shadow_ball], pp: [3]}
  - {unit: snorlax, level: 50, item: leftovers, ability: thick_fat, moves: [body_slam, crunch], pp: [4]}
  - {unit: venusaur, level: 50, moves: [sleep_powder, giga_drain, sludge_bomb], pp: [1, 2]}
  - {unit: charizard, level: 50, moves: [flamethrower, air_slash], pp: [2]}
  - {unit: blastoise, level: 50, item: sitrus_berry, moves: [surf, ice_beam], pp: [2]}
defender:
  - {unit: gyarados, level: 50, ability: intimidate, moves: [dragon_dance, waterfall], pp: [1]}
  - {unit: rhyperior, level: 50, moves: [stone_edge, earthquake], pp: [2]}
  - {unit: exeggutor, level: 50, moves: [hypnosis, psychic, energy_ball], pp: [1, 2]}
  - {unit: arcanine, level: 50, ability: intimidate, moves: [flare_blitz, extreme_speed], pp: [2]}
  - {unit: tyranitar, level: 50, moves: [crunch, rock_slide], pp: [2]}
  - {unit: jolteon, level: 50, moves: [thunderbolt, shadow_ball], pp: [3]}
