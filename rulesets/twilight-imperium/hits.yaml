# How hits are taken. A side has at most 1,000 units, so a multiple of that outweighs any place in the order of loss.

status:
  # How many of its side are lost before it. Units that are level go in the order of typing.
  loss_order: >-
    if rules.losses == listed then 0
    else count_of(allies, goes_before(it.kind == pds, it.cost, it.fighter, it.combat_value, it.own_dice, it.upgraded))
  sustained: {type: flag, default: false, quiet: true}

  # The batch that a side has yet to take, of which the first are narrow.
  hits: &count {of: side, type: whole, min: 0, default: 0, quiet: true}
  narrow_hits: *count
  hits_in_return: *count
  cannot_sustain: {of: side, type: flag, default: false, quiet: true}

  direct_hit_ready: {of: side, type: flag, default: in_space and plays(direct_hit), quiet: true}
  shields_ready: {of: side, type: flag, default: in_space and plays(shields_holding), quiet: true}
  nomad_cancels:
    <<: *count
    default: count_of(allies, in_space and side.faction == nomad and it.kind == mech and it.first_health > 1)

let:
  goes_before(its_pds, its_cost, its_fighter, its_combat, its_dice, its_upgraded): >-
    if its_pds != (self.kind == pds) then not its_pds
    else if its_cost != self.cost then its_cost < self.cost
    else if its_fighter != self.fighter then its_fighter
    else if its_combat != combat_value then its_combat > combat_value
    else if its_dice != own_dice then its_dice < own_dice
    else self.upgraded and not its_upgraded
  like_units: if rules.losses == listed then self.entry else self.loss_order

  # The greatest is hit first, or is the first to be destroyed outright.
  exposure: >-
    if in_space and not side.risks_direct_hit then
      10 ^ 7 * count(dreadnought_ii and self.health > 1) - 1000 * like_units + min(self.health, 999) + older_damage
    else 1000 * self.health - (if plays(duranium_armor) then like_units else self.loss_order) + older_damage
  older_damage: if plays(duranium_armor) and self.health == self.repairable_at then 0.5 else 0
  frailty: -1000 * like_units - min(self.health, 999)

  faces_mentak: >-
    if in_space then faces_flagship(mentak) else enemy.faction == mentak and any_of(enemies, it.kind == mech)

target: {most: target.exposure, pick: tactics, fixed: true}

procedures:
  # Before each batch but a bombardment.
  look_for_mentak: [{as: sides, do: {side.cannot_sustain: faces_mentak}}]

  # Both sides take their hits at once.
  take_hits(source):
    - as: sides
      do:
        - when: side.hits > 0
          say: 'The {if self.is_attacker then "attacker" else "defender"} takes {side.hits} from the {source}'
        - when: side.nomad_cancels > 0 and source in ["ambush", "combat"]
          let: {cancelled: "min(side.hits, side.nomad_cancels)"}
          side.nomad_cancels: side.nomad_cancels - cancelled
          run: strike_off(cancelled)
        - while: side.hits > 0 and any_of(allies)
          do: {run: take_a_hit(source)}
        - {side.hits: 0, side.narrow_hits: 0, side.cannot_sustain: false}
    - run: yin_flagship

  strike_off(number): [{side.hits: side.hits - number, side.narrow_hits: side.narrow_hits - number}]

  take_a_hit(source):
    - let: {spares_fighters: "side.narrow_hits > 0 and any_of(allies, not it.fighter)"}
    - run: strike_off(1)
    - as:
        side: allies
        where: not (spares_fighters and target.fighter)
        most: if side.cannot_sustain then target.frailty else target.exposure
      do:
        if: self.health > 1 and not side.cannot_sustain
        then: {run: sustain_damage(source)}
        else: {harm_self: self.health}

  sustain_damage(source):
    - harm_self: 1
    - when: plays(duranium_armor) and source in ["ambush", "magen"]
      self.sustained: true
    - {when: plays(non_euclidean_shielding), run: strike_off(1)}
    - when: source == "combat" and is(sardakk, mech)
      enemy.hits_in_return: enemy.hits_in_return + 1
    - when: enemy.direct_hit_ready and not dreadnought_ii
      enemy.direct_hit_ready: false
      say: takes a Direct Hit
      harm_self: self.health

  yin_flagship:
    - when: any_of(fallen_allies + fallen_enemies, it.is_flagship and it.side.faction == yin)
      say: The Yin flagship takes every unit with it
      as: everyone
      do: {harm_self: self.health}
