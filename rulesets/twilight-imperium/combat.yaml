# The steps of a combat. In them, `self` is one of the attacker's units unless a step says otherwise.

schedule:
  start:
    - {when: on_the_ground, run: bombard}
    - {when: has_cannon, run: fire_space_cannon}
    - when: has_abilities
      run: test_for_the_end
      as: sides
      do: {run: start_combat}
    - settle
    - volley: barrage
  round:
    - {when: has_abilities, run: start_round}
    - {when: not (side.rolls_a_batch and enemy.rolls_a_batch), volley: [narrow_fire, act]}
    - {when: has_abilities, run: end_round}
  until: rules.rounds > 0 and fight.round >= rules.rounds

status:
  # For Duranium Armor: a damaged unit's health as the round began, if it had not yet sustained damage.
  repairable_at: {type: whole, default: 0, quiet: true}
  rolls_a_batch: &side_flag {of: side, type: flag, default: false, quiet: true}
  weave_scores: *side_flag

let:
  # A fight with no faction, card or cannon passes over those steps, which keeps it quick to sample.
  has_abilities: side.faction != none or enemy.faction != none or count_of(side.uses + enemy.uses) > 0
  has_cannon: has_abilities or any_of(allies + bystanders + enemies + enemy_bystanders, it.cannon_shots > 0)

  # Each of a side's dice strikes by itself, unless a rule is about its hits as a batch.
  needs_a_batch: >-
    x89 > 1 or in_space and has_flagship(jol_nar)
    or on_the_ground and valkyrie_particle_weave in side.uses + enemy.uses
    or enemy.shields_ready or enemy.nomad_cancels > 0
    or any_of(enemies, it.sustains_specially and it.health > 1)
  sustains_specially: >-
    faces_mentak or plays(non_euclidean_shielding) or is(sardakk, mech) or enemy.direct_hit_ready and not dreadnought_ii

procedures:
  bombard:
    - when: may_bombard
      as: allies + bystanders
      do: {credit: {damage: "x89 * mean(hits_on(bombardment_value + bunkered, bombardment_shots))"}}
      enemy.hits: bombardment_hits
      run: take_hits("bombardment")

  fire_space_cannon:
    - as: sides
      do:
        - when: may_fire_cannon
          as: allies + bystanders
          do: {credit: {damage: "mean(hits_on(cannon_value + deflected, cannon_shots))"}}
          enemy.hits: cannon_hits
        - {when: in_space and plays(graviton_laser_system), enemy.narrow_hits: enemy.hits}
    - run: look_for_mentak
    - run: take_hits("cannon")

  start_combat:
    - when: in_space and plays(assault_cannon) and count_of(allies, not it.fighter) >= 3
      say: Assault Cannon fires
      as: {side: enemies, where: not target.fighter, most: target.frailty}
      do: {harm_self: self.health}
      run: yin_flagship
    - {when: in_space and side.faction == mentak, run: ambush}
    - when: on_the_ground and not self.is_attacker and plays(magen_defense_grid)
      say: Magen Defense Grid fires
      run: magen_defense_grid
    - run: test_for_the_end

  ambush:
    - as: {side: allies, where: "target.kind in [cruiser, destroyer]", least: target.combat_value, count: 2}
      do:
        - let: {scored: "hits_on(combat_value, 1)"}
        - {credit: {damage: scored}, enemy.hits: enemy.hits + scored}
    - run: look_for_mentak
    - run: take_hits("ambush")

  magen_defense_grid:
    - as: {side: enemies, most: target.loss_order + 1000 * count(target.health == 1 or target.faces_mentak), pick: last}
      do: {if: self.health == 1 or faces_mentak, then: {harm_self: self.health}, else: {run: sustain_damage("magen")}}

  start_round:
    - for: {side: everyone, where: target.is_flagship and target.side.faction == letnev}
      do: {heal_target: target.max_health}
    - for: {side: everyone, where: duranium_armor in target.side.uses and target.health < target.max_health}
      do: {when: not target.sustained, target.repairable_at: target.health}
    - run: roll_batches

  end_round:
    - run: take_batches
    - {as: sides, do: {run: duranium_armor}}
    - {when: side.faction == l1z1x, run: bombard}
    - run: test_for_the_end

  roll_batches:
    - {as: sides, do: {side.rolls_a_batch: needs_a_batch}}
    - when: side.rolls_a_batch or enemy.rolls_a_batch
      as: {side: everyone, where: target.side.rolls_a_batch}
      do: {credit: {attacks: combat_dice, damage: combat_dice * mean_hits_of_a_die}}
      run: look_for_mentak
    - as: sides
      do:
        when: side.rolls_a_batch
        enemy.narrow_hits: combat_hits(true)
        enemy.hits: enemy.narrow_hits + combat_hits(false)

  take_batches:
    - as: sides
      do:
        - side.rolls_a_batch: false
        - {when: on_the_ground and plays(valkyrie_particle_weave) and side.hits > 0, side.weave_scores: true}
        - {when: side.shields_ready and side.hits > 0, side.shields_ready: false, run: strike_off(2)}
    - as: sides
      do: {when: side.weave_scores, enemy.hits: enemy.hits + 1, side.weave_scores: false}
    - run: take_hits("combat")
    - while: side.hits_in_return + enemy.hits_in_return > 0
      do:
        - {as: sides, do: {side.hits: side.hits_in_return, side.hits_in_return: 0}}
        - run: look_for_mentak
        - run: take_hits("combat")

  duranium_armor:
    - when: plays(duranium_armor)
      for: {side: allies, where: target.health == target.repairable_at, most: target.loss_order, pick: last}
      do: {heal_target: 1}
    - when: plays(duranium_armor)
      for: allies
      do: {target.repairable_at: 0, target.sustained: false}

  test_for_the_end:
    # Naalu's fighters cannot hold a planet.
    - {when: "on_the_ground and attacker.side.faction == naalu and not any_of(defenders) and not any_of(attackers, it.ground_force)", end: draw}
    - settle
