# What each condition does is in `attack_edge` and `makes_save`. This file says how they start and end.

tables:
  suffers:
    prone: target.prone
    frightened: target.frightened
    restrained: target.restrained
    poisoned: target.poisoned
    blinded: target.blinded
    stunned: target.stunned
    else: target.paralyzed

status:
  # Flips as its turns start, for a unit whose effects end with its next turn.
  odd_turn: {type: flag, default: false, quiet: true}

let:
  is_helpless: self.stunned or self.paralyzed
  can_act: self.health > 0 and not is_helpless
  has_condition: self.prone or self.frightened or self.restrained or self.poisoned or self.blinded or is_helpless or self.lit
  can_gain(condition): >-
    condition != none and condition not in target.condition_immunities and not suffers(condition)
    and not (condition == frightened and target.is_fearless)
  inflicts_for(duration): >-
    any_of(self.weapons, it.condition != none and it.lasts == duration)
    or any_of(self.powers, it.condition != none and it.lasts == duration)
  counts_its_turns: inflicts_for("round") or knows(guiding_bolt)

conditions:
  prone:
    quiet: true
    triggers: {gained: {say: is knocked prone}, turn_start: {clear_self: this}}
  frightened:
    quiet: true
    values: &values
      {kind: '"none"', ends: '"fight"', ability: '"none"', dc: 0, origin: '"mundane"', given_on: false, hurts_by: '"none"'}
    triggers:
      <<: &endings
        gained: {say: "is {kind}"}
        turn_start: {when: ends == "turn", clear_self: this}
        source_stops: {when: other == source and ends == "held", clear_self: this}
        spell_ends: {when: other == source and origin == "spell", clear_self: this}
        source_ends_turn: {when: other == source and ends == "round" and other.odd_turn != given_on, clear_self: this}
        repeat_saves:
          - when: ends == "save" and ability != none
            for: self
            do:
              - let: {passed: "makes_save(ability, dc, origin, is_braced(kind))"}
              - let: {saved: "passed or second_chance(ability, dc, origin, is_braced(kind))"}
              - {when: target.has_second_chances and not passed, run: use_second_chance(origin)}
              - {when: saved, say: "is no longer {kind}", clear_self: this}
        take_ongoing_damage:
          - when: hurts_by != none
            let: {cause: hurts_by, before: self.health}
            for: source
            do: {as: target, do: {run: go_on_hurting(cause)}}
            say: "loses {before - self.health} while {kind}"
      source_falls: {when: other == source, clear_self: this}
  restrained: {quiet: true, values: *values, triggers: *endings}
  poisoned: {quiet: true, values: *values, triggers: *endings}
  blinded: {quiet: true, values: *values, triggers: *endings}
  stunned:
    quiet: true
    skips_turns: true
    values: *values
    triggers: &helpless {<<: *endings, gained: {say: "is {kind}", run: falter}}
  paralyzed: {quiet: true, skips_turns: true, values: *values, triggers: *helpless}
  lit:    # by a guiding bolt
    quiet: true
    values: {given_on: self.odd_turn}
    triggers: {source_ends_turn: {when: other == source and other.odd_turn != given_on, clear_self: this}}

procedures:
  inflict(cause, dc, origin):
    - {if: target.health == 0 and not target.clinging or not can_gain(cause.condition), then: stop}
    - {when: cause.condition == prone, give_target: prone}
    - when: cause.condition == frightened
      give_target:
        frightened: &given
          kind: cause.condition
          ends: cause.lasts
          ability: cause.save
          dc: dc
          origin: origin
          given_on: cause.lasts == "round" and self.odd_turn
          hurts_by: if mean(cause.ongoing_dice) > 0 then cause.name else "none"
    - {when: cause.condition == restrained, give_target: {restrained: *given}}
    - {when: cause.condition == poisoned, give_target: {poisoned: *given}}
    - {when: cause.condition == blinded, give_target: {blinded: *given}}
    - {when: cause.condition == stunned, give_target: {stunned: *given}}
    - {when: cause.condition == paralyzed, give_target: {paralyzed: *given}}

  go_on_hurting(name):
    - for: {weapon: "only(self.weapons, mean(it.ongoing_dice) > 0)"}
      do: {when: weapon.name == name, run: "hurt(weapon.ongoing_dice, weapon.save_type)", stop: true}
    - for: {power: "only(self.powers, mean(it.ongoing_dice) > 0)"}
      do: {when: power.name == name, run: "hurt(power.ongoing_dice, power.save_type)", stop: true}

  # It has fallen, or cannot act.
  falter:
    - {when: concentrates, run: end_concentration}
    - {when: inflicts_for("held"), for: enemies, do: {as: target, do: {raise: source_stops}}}
