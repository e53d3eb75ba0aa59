# The steps of a battle. In them, `self` is one of the attacker's units.

schedule:
  start:
    - run: deploy
    - run: remove_the_defenceless
    - volley: anti_aircraft_fire
    - run: test_for_the_end
  round:
    - volley: surprise
    - volley: [first_hits, act]
    - run: remove_the_defenceless
    - run: test_for_the_end
    - choose:
        retreat: {prefer: wants_to_retreat, verb: retreats, steps: {end: unfinished}}
        press_on: {quiet: true, steps: []}

let:
  wants_to_retreat: count_of(attackers) <= rules.retreat_at or rules.rounds > 0 and fight.round >= rules.rounds

procedures:
  deploy:
    - when: rules.keep_land_unit
      for: {side: attackers, where: target.land, most: target.loss_order, pick: last}
      do: {target.kept: true}
    - for:
        side: bystanders
        where: target.sea and target.bombards
        most: target.attack
        count: count_of(attackers, it.land)
      do: {target.bombarding: true}

  remove_the_defenceless:
    - when: any_of(defenders, it.transport or it.gun) and not any_of(defenders, it.can_hit)
      as: {side: defenders, where: (target.transport or target.gun) and target.can_be_hit}
      do: [{say: is defenceless}, {harm_self: self.health}]

  test_for_the_end:
    - settle
    - {when: "not any_of(everyone, it.can_hit)", say: Neither side can hit the other, end: unfinished}
