# What a scenario says of each Pokémon, and the tables that it names.
records:
  nature:
    file: natures.csv
    fields:
      raises: &stat {options: [none, atk, def, spa, spd, spe], default: none}
      lowers: *stat
  move:
    file: moves.csv
    fields:
      type:
        options: &types [none, bug, dark, dragon, electric, fairy, fighting, fire, flying, ghost, grass, ground, ice, normal,
                         poison, psychic, rock, steel, water]
      category: {options: [physical, special, status]}
      aim: {options: [foe, user], default: foe}
      power: {type: whole, min: 0, default: 0}
      accuracy: {type: whole, min: 0, max: 100, default: 100, help: "A percentage, or 0 for a move that cannot miss."}
      priority: {type: whole, min: -7, max: 5, default: 0}
      attack_stat: {options: [none, atk, def, spa], help: The user's stat that a hit rests on.}
      defence_stat: {options: [none, def, spd], help: The foe's stat that resists it.}
      crit_one_in: {type: whole, min: 0, default: 24, help: "A hit is critical one time in this many, or never if it is 0."}
      hits_min: &hits {type: whole, min: 0, max: 10, default: 1}
      hits_max: *hits
      drain: &percent {type: whole, min: 0, max: 100, default: 0}
      recoil: *percent
      heal: *percent
      status: {options: &statuses [none, burn, paralysis, poison, bad_poison, sleep, freeze], default: none}
      status_chance: *percent
      flinch_chance: *percent
      user_chance: *percent
      user_atk: &change {type: whole, min: -12, max: 12, default: 0}
      user_def: *change
      user_spa: *change
      user_spd: *change
      user_spe: *change
      user_accuracy: *change
      user_evasion: *change
      foe_chance: *percent
      foe_atk: *change
      foe_def: *change
      foe_spa: *change
      foe_spd: *change
      foe_spe: *change
      foe_accuracy: *change
      foe_evasion: *change
      contact: &flag {type: flag, default: false}
      powder: *flag
      passes_protect: *flag
      thaws_user: *flag
      thaws_foe: *flag
      effect:
        options: [none, protect, sucker_punch, first_turn, roost, rest, heal_half, level_damage, toxic, thunder_wave,
                  freeze_dry, facade, hex, foul_play, ignores_stages, explode, struggle]
        default: none

stats:
  level: {type: whole, min: 1, max: 100, default: 100, help: Its level.}
  moves: {list_of: move, min: 1, max: 4, distinct: true, example: [tackle], help: "Its moves, in order of preference."}
  pp:
    list_of: {type: whole, min: 0, max: 64}
    max: 4
    help: The uses left of its first moves. A move without a number is unlimited.
  item:
    options: [none, assault_vest, choice_band, choice_scarf, choice_specs, eviolite, expert_belt, flame_orb, focus_sash,
              leftovers, life_orb, loaded_dice, lum_berry, rocky_helmet, sitrus_berry]
    default: none
    help: What it holds.
  ability:
    options: [none, adaptability, guts, huge_power, intimidate, levitate, magic_guard, multiscale, regenerator, rough_skin,
              speed_boost, sturdy, technician, thick_fat, unaware]
    default: none
    help: Its ability. A species brings none of its own.
  nature: {type: nature, default: serious, help: Its nature. The default changes no stat.}
  health: {type: whole, min: 1, default: self.max_health, help: Its health at the start. The maximum stays the same.}
  status: {options: *statuses, default: none, help: "A status that it has just been given, whatever its types."}

  ev_hp: &ev {type: whole, min: 0, max: 252, default: 0, help: An effort value.}
  ev_atk: *ev
  ev_def: *ev
  ev_spa: *ev
  ev_spd: *ev
  ev_spe: *ev
  iv_hp: &iv {type: whole, min: 0, max: 31, default: 31, help: An individual value.}
  iv_atk: *iv
  iv_def: *iv
  iv_spa: *iv
  iv_spd: *iv
  iv_spe: *iv
  stage_atk: &stage {type: whole, min: -6, max: 6, default: 0, help: A stage that it has when it first comes out.}
  stage_def: *stage
  stage_spa: *stage
  stage_spd: *stage
  stage_spe: *stage
  stage_accuracy: *stage
  stage_evasion: *stage

  # A species gives the rest.
  type1: {options: *types, example: normal, help: Its first type.}
  type2: {options: *types, default: none, help: Its second type.}
  base_hp: &base {type: whole, min: 1, max: 255, example: 80, help: A base stat.}
  base_atk: {<<: *base, role: attack}
  base_def: {<<: *base, role: defence}
  base_spa: *base
  base_spd: *base
  base_spe: *base
  can_evolve: {type: flag, default: false, help: Whether an Eviolite works for it.}

rules:
  rounds: {type: whole, min: 0, default: 0, unit: turns, help: "The battle stops, unfinished, after this many turns. 0 sets no limit."}

bench: self.place > 1
