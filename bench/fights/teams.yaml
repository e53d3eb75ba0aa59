# Six Pokémon against six, by habit, with four moves, an item and an ability each.
ruleset: pokemon
attacker:
  - {unit: garchomp, nature: jolly, ev_atk: 252, ev_spe: 252, item: life_orb, ability: rough_skin,
     moves: [swords_dance, dragon_claw, earthquake, stone_edge], pp: [1, 4]}
  - {unit: rotom_wash, nature: bold, ev_hp: 252, ev_def: 252, item: leftovers, ability: levitate,
     moves: [will_o_wisp, hydro_pump, thunderbolt, protect], pp: [1, 8]}
  - {unit: scizor, nature: adamant, ev_hp: 252, ev_atk: 252, item: choice_band, ability: technician,
     moves: [bullet_punch, close_combat, dual_wingbeat, quick_attack]}
  - {unit: clefable, nature: modest, ev_hp: 252, ev_spa: 252, item: life_orb, ability: magic_guard,
     moves: [calm_mind, moonblast, flamethrower, moonlight], pp: [1]}
  - {unit: breloom, nature: jolly, ev_atk: 252, ev_spe: 252, item: focus_sash, ability: technician,
     moves: [spore, bullet_seed, mach_punch, rock_tomb], pp: [1]}
  - {unit: dragonite, nature: adamant, ev_atk: 252, ev_spe: 252, item: lum_berry, ability: multiscale,
     moves: [dragon_dance, fire_punch, extreme_speed, roost], pp: [1]}
defender:
  - {unit: gyarados, nature: jolly, ev_atk: 252, ev_spe: 252, item: sitrus_berry, ability: intimidate,
     moves: [dragon_dance, waterfall, ice_fang, earthquake], pp: [1]}
  - {unit: heatran, nature: modest, ev_hp: 252, ev_spa: 252, item: leftovers,
     moves: [lava_plume, earth_power, flash_cannon, protect]}
  - {unit: gengar, nature: timid, ev_spa: 252, ev_spe: 252, item: choice_specs,
     moves: [shadow_ball, sludge_bomb, focus_blast, thunderbolt]}
  - {unit: azumarill, nature: adamant, ev_hp: 252, ev_atk: 252, item: assault_vest, ability: huge_power,
     moves: [play_rough, liquidation, aqua_jet, ice_punch]}
  - {unit: toxapex, nature: bold, ev_hp: 252, ev_def: 252, item: rocky_helmet, ability: regenerator,
     moves: [toxic, surf, recover, sludge_bomb], pp: [1]}
  - {unit: kingambit, nature: adamant, ev_hp: 252, ev_atk: 252, item: expert_belt,
     moves: [sucker_punch, iron_head, kowtow_cleave, swords_dance], pp: [2]}
