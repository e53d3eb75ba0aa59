# What a side may choose, and the steps of a turn.
let:
  slot(move): first_of([1, 2, 3, 4], item(self.moves, it) == move)
  is_limited(move): move in self.moves and slot(move) <= count_of(self.pp)
  has_choice_item: self.item in [choice_band, choice_scarf, choice_specs]
  may_choose(move): >-
    (not is_limited(move) or item(self.pp_left, slot(move)) > 0)
    and (not self.has_choice_item or self.locked_into == none or self.locked_into == move)
    and not (self.item == assault_vest and move.category == status)
  just_fainted: only(fallen_allies, not it.is_benched) + only(fallen_enemies, not it.is_benched)

  # A switch goes before a move of any priority.
  priority: if self.action == "use" then self.move.priority else if self.action == "switch" then 6 else 0
  goes_first: >-
    if self.priority != target.priority then self.priority > target.priority
    else if self.speed != target.speed then self.speed > target.speed
    else chance(50%)

status:
  pp_left: {list_of: whole, default: self.pp, quiet: true}
  locked_into: {type: move, quiet: true}
  switched_in: {type: flag, quiet: true}
  foe_has_gone: {type: flag, of: fight, quiet: true}

# The habit never switches, and takes the first move that it may choose.
actions:
  send_out:
    while_fallen: true
    when: not self.stands
    target: {side: bench}
    verb: gives way to
    steps: [{run: leave}, {run: cure}, {bring_out: target}]
  switch:
    optional: true
    prefer: false
    target: {side: bench}
    verb: switches to
    steps:
      - {when: self.ability == regenerator, heal_self: share(3)}
      - run: leave
      - bring_out: target
      - as: target
        do:
          - {when: self.ability == speed_boost, self.switched_in: true}
          - run: enter
  use:
    for_each: {move: self.moves}
    when: may_choose(move)
    target: self
    steps: {run: go(move)}
  struggle:
    target: self
    steps: {run: go(move(struggle))}

schedule:
  policy: rounds
  unit: turns
  start:
    - {when: count_of(everyone) < 2, run: send_out_for(just_fainted)}  # An earlier wave may have left nobody out.
    - {as: everyone, do: {run: enter}}
  round:
    - declare: everyone
    - let: {attacker_first: goes_first}
    - let: {first: if attacker_first then self else target, second: if attacker_first then target else self}
    - {as: first, do: [act, settle]}
    - fight.foe_has_gone: true
    - {as: second, do: [act, settle]}
    - fight.foe_has_gone: false
    - when: any_of(everyone, it.item == leftovers)
      as: {side: everyone, where: target.item == leftovers}
      do: {heal_self: share(16)}
    - {when: "any_of(everyone, it.is_poisoned)", run: suffer_poisons}
    - {when: "any_of(everyone, it.status == burn)", run: suffer_burns}
    - {as: everyone, do: {run: end_turn}}
    - {when: rules.rounds > 0 and fight.round >= rules.rounds, end: unfinished}
    - when: count_of(everyone) < 2
      let: {fainted: just_fainted}
      run: send_out_for(fainted)
      as: fainted
      do: {as: allies, do: {run: enter}}

procedures:
  enter:
    - when: self.ability == intimidate
      say: intimidates its foe
      as: enemies
      do: {run: "change_stages(-1, 0, 0, 0, 0, 0, 0)"}
    - run: check_berry

  # If both sides replace, they choose at once, and both come out before either enters.
  send_out_for(fainted):
    - declare: fainted
    - {as: fainted, do: act}

  leave:
    - bench: self
    - {self.stage_atk: 0, self.stage_def: 0, self.stage_spa: 0, self.stage_spd: 0, self.stage_spe: 0}
    - {self.stage_accuracy: 0, self.stage_evasion: 0}
    - {self.locked_into: none, self.protects_in_a_row: 0, self.poison_count: 0, self.has_tried: false}

  end_turn:
    - when: self.ability == speed_boost
      if: self.switched_in
      then: {self.switched_in: false}
      else: {self.stage_spe: self.stage_spe + 1}
    - {when: self.item == flame_orb, run: take_status(burn)}
    - {when: self.has_berry, run: check_berry}
    - when: has_move_that(protect)
      self.protects_in_a_row: if self.is_protected then self.protects_in_a_row + 1 else 0
      self.is_protected: false
    - {self.flinches: false, self.is_roosting: false}
