# The steps of a move. From `strike` on, `target` is the foe.
let:
  is_damaging(move): move.category != status
  chose_damage: self.action == "struggle" or (self.action == "use" and is_damaging(self.move))
  has_move_that(effect): any_of(self.moves, it.effect == effect)
  both_sides_are_down: not self.stands and count_of(bench) + count_of(enemies) + count_of(enemy_bench) == 0

  fails(move, is_first_try): >-
    (move.effect == first_turn and not is_first_try)
    or (move.effect == sucker_punch and (fight.foe_has_gone or not target.chose_damage))
    or (target.is_protected and not move.passes_protect)
    or (move.powder and grass in target.types)
    or ((is_damaging(move) or move.effect == thunder_wave) and type_factor(move) == 0)

  ignores_foes_stages(move): move.effect == ignores_stages or (self.ability == unaware and move.effect != explode)
  aim_stage(move): >-
    clamp((if target.ability == unaware then 0 else self.stage_accuracy)
          - (if ignores_foes_stages(move) then 0 else target.stage_evasion), -6, 6)
  at_aim_stage(accuracy, stage): floor(accuracy * max(3, 3 + stage) / max(3, 3 - stage))
  chance_to_land(move): >-
    if move.accuracy == 0 or (move.effect == toxic and poison in self.types) then 1
    else min(100, at_aim_stage(move.accuracy, aim_stage(move))) / 100

  hits(move): >-
    if move.hits_min != 2 or move.hits_max != 5 then uniform_whole(move.hits_min, move.hits_max)
    else if self.item == loaded_dice then uniform_whole(4, 5)
    else two_to_five(d100)

tables:
  two_to_five: {1: 2, 36: 3, 71: 4, 86: 5}

status:
  has_tried: &quiet_flag {type: flag, quiet: true}
  flinches: *quiet_flag
  is_roosting: *quiet_flag
  is_protected: *quiet_flag
  protects_in_a_row: {type: whole, min: 0, max: 6, quiet: true}

procedures:
  go(move):
    - let: {is_first_try: move.effect == first_turn and not self.has_tried}
    - {when: has_move_that(first_turn), self.has_tried: true}
    - if: self.status in [sleep, freeze, paralysis] or self.flinches
      then:
        - when: self.status == sleep
          if: chance(chance_to_wake)
          then: [{say: wakes up}, {run: cure}]
          else: [{say: is fast asleep}, {self.sleep_tries: self.sleep_tries + 1}, stop]
        - when: self.status == freeze and not move.thaws_user
          if: chance(1 / 5)
          then: {run: thaw}
          else: [{say: is frozen solid}, stop]
        - {when: self.flinches, say: flinches, stop: true}
        - {when: self.status == paralysis and chance(1 / 4), say: is paralysed and cannot move, stop: true}

    - when: is_limited(move)
      self.pp_left: replace(self.pp_left, slot(move), item(self.pp_left, slot(move)) - 1)
    - {when: self.has_choice_item and self.locked_into == none, self.locked_into: move}
    - {when: move.thaws_user, run: thaw}

    - if: move.aim == user
      then: {run: help_user(move)}
      else: {for: enemies, do: {run: "strike(move, is_first_try)"}}

    - {when: move.effect == explode, harm_self: self.health}
    - when: both_sides_are_down
      if: move.effect == explode
      then: {end: lose}
      else: {end: win}

  help_user(move):
    - {when: move.effect == roost and not self.is_unhurt, self.is_roosting: true}
    - {when: move.heal > 0, heal_self: "percent_of(self.max_health, move.heal)"}
    - {when: move.effect == heal_half, heal_self: share(2)}
    - {when: move.user_chance > 0, run: change_users_stages(move)}
    - when: move.effect == protect
      if: not fight.foe_has_gone and chance(1 / 3 ^ self.protects_in_a_row)
      then: {say: protects itself, self.is_protected: true}
      else: {say: But it fails}
    - when: move.effect == rest and not self.is_unhurt
      heal_self: self.max_health - self.health
      self.poison_count: 0
      self.status: sleep
      self.is_resting: true
      say: falls asleep
      run: check_berry

  strike(move, is_first_try):
    - {when: "fails(move, is_first_try)", say: But it fails, stop: true}
    - {when: not chance(chance_to_land(move)), say: misses, stop: true}
    - {when: is_damaging(move), run: make_hits(move)}

    - {when: move.user_chance > 0 and self.stands, run: change_users_stages(move)}
    - when: move.foe_chance > 0 and target.stands and chance(move.foe_chance / 100)
      as: target
      do:
        run: change_stages(move.foe_atk, move.foe_def, move.foe_spa, move.foe_spd, move.foe_spe, move.foe_accuracy, move.foe_evasion)
    - when: move.status_chance > 0 and target.stands and target.status == none and chance(move.status_chance / 100)
      as: target
      do: {run: take_status(move.status)}
    - when: move.flinch_chance > 0 and target.stands and not fight.foe_has_gone and chance(move.flinch_chance / 100)
      target.flinches: true

    - {when: move.thaws_foe and target.status == freeze and target.stands, as: target, do: {run: thaw}}
    - {when: self.has_berry or target.has_berry, run: check_berries}

  change_users_stages(move):
    - when: chance(move.user_chance / 100)
      run: change_stages(move.user_atk, move.user_def, move.user_spa, move.user_spd, move.user_spe, move.user_accuracy, move.user_evasion)

  make_hits(move):
    - let: {all_dealt: 0}
    - repeat: hits(move)
      do:
        - if: move.hits_max == 1 or (self.stands and target.stands)
          then:
            - let: {critical: move.crit_one_in > 0 and chance(1 / move.crit_one_in)}
            - {when: critical, say: A critical hit!}
            - let: {dealt: "min(target.health, hit_damage(move, critical, uniform_whole(85, 100)))"}
            - when: target.endures and dealt == target.max_health
              set: {dealt: dealt - 1}
              say: "{target} hangs on"
              target.has_used_item: target.has_used_item or target.ability != sturdy
            - harm_target: dealt
            - {when: move.recoil > 0, set: {all_dealt: all_dealt + dealt}}
            - {when: move.drain > 0, heal_self: "percent_of(dealt, move.drain)"}
            - {when: move.contact and target.ability == rough_skin, run: suffer(share(8))}
            - {when: move.contact and target.item == rocky_helmet, run: suffer(share(6))}
            - {when: self.has_berry or target.has_berry, run: check_berries}
    - {when: move.effect == struggle, harm_self: "percent_of(self.max_health, 25)"}
    - {when: move.recoil > 0, run: "suffer(percent_of(all_dealt, move.recoil))"}
    - {when: self.item == life_orb, run: suffer(share(10))}
