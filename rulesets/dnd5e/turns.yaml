# Those of one event come in the order written.
triggers:
  death_save:
    event: turn_start
    while_fallen: true
    when: is_dying
    steps: {run: roll_death_save}
  count_turn:
    event: turn_start
    while_fallen: true
    when: counts_its_turns
    quiet: true
    steps: {self.odd_turn: not self.odd_turn}
  regenerate:
    event: turn_start
    when: self.regeneration > 0 and not self.seared
    effects: {heal_self: self.regeneration}
  refresh:
    event: turn_start
    when: has_features
    quiet: true
    steps:
      - {when: self.parry > 0 or dodges or has_shield, self.reacted: false, self.shielded: false}
      - {when: mean(self.sneak_dice) > 0, self.sneaked: false}
      - {when: count_of(self.regeneration_stopped_by) > 0, self.seared: false}
      - {when: is_reckless, self.exposed: true}
      - {when: self.legendary_actions > 0, self.legendary_left: self.legendary_actions}
      - for: {power: "only(self.powers, it.recharge > 0)"}
        do: {when: power in self.recharging and chance(power.recharge), self.recharging: self.recharging - power}
  ongoing_damage:
    event: turn_start
    when: is_hurting
    quiet: true
    steps: {raise: take_ongoing_damage}
  aura:
    event: enemy_turn_start
    for_each: {power: "only(self.powers, it.timing == aura)"}
    when: can_act and other.health > 0 and self not in other.safe_from
    quiet: true
    steps:
      - for: {count: power.targets, pick: tactics}
        do: {when: target == other, run: "use_power(power, power.save_dice, power.extra_dice)"}
  spirit_guardians:
    event: enemy_turn_start
    when: knows(spirit_guardians) and self.guardian_slot > 0 and other.health > 0 and other.is_near_the_front
    steps:
      - let: {spell: spell(spirit_guardians)}
      - run: suffer(spell, spell.save, self.spell_dc, "spell", spell_roll(spell, self.guardian_slot), spell.type, 0, none)

  action_surge:
    event: turn_end
    uses: action_surges
    when: can_act
    optional: true
    verb: surges
    steps: [{self.bonus_action: feature}, act]
  repeat_saves:
    event: turn_end
    when: may_shake_off
    quiet: true
    steps: {raise: repeat_saves}
  wind_down:
    event: turn_end
    while_fallen: true
    when: has_bonus_action or counts_its_turns or count_of(opening_routine) > 0
    quiet: true
    steps:
      - {when: has_bonus_action, self.bonus_action: none}
      - {when: count_of(opening_routine) > 0, self.has_had_a_turn: true}
      - {when: counts_its_turns, for: enemies, do: {as: target, do: {raise: source_ends_turn}}}
  legendary_action:
    event: enemy_turn_end
    when: self.legendary_actions > 0 and self.legendary_left > 0 and other.health > 0 and can_act
    quiet: true
    steps: [{self.is_between_turns: true, self.sneaked: false}, act, {self.is_between_turns: false}]

  concentrate:
    event: damaged
    while_fallen: true
    when: concentrates and self.concentration != none and (self.health > 0 or self.clinging)
    quiet: true
    steps:
      - for: self
        do:
          - let: {dc: "max(10, floor(amount / 2))"}
          - let: {passed: 'makes_save(con, dc, "mundane", false)'}
          - let: {saved: 'passed or second_chance(con, dc, "mundane", false)'}
          - {when: target.has_second_chances and not passed, run: use_second_chance("mundane")}
          - {when: not saved, run: end_concentration}

  cling_on:
    event: fall
    when: self.clinging
    verb: clings on
    effects: {heal_self: 1, self.clinging: false}
  collapse:
    event: fall
    when: has_features or has_condition
    quiet: true
    steps:
      - {clear_self: all, run: falter}
      - {when: has_shield, self.shielded: false}
      - {when: is_raging, self.rage: '"over"'}
      - {when: frightens, for: enemies, do: {as: target, do: {raise: source_falls}}}
  burst:
    event: fall
    for_each: {power: "only(self.powers, it.timing == death)"}
    target: {side: enemies, count: power.targets}
    once: {rolled: power.save_dice, extra: power.extra_dice}
    verb: sets off its
    steps: {run: "use_power(power, rolled, extra)"}

  rest:
    event: rest
    while_fallen: true
    when: has_features or has_condition
    quiet: true
    steps:
      - {clear_self: all, self.concentration: none, self.guardian_slot: 0, self.blessed_by: "[]", self.shielded: false}
      - {self.rage: '"ready"', self.exposed: false, self.bonus_action: none, self.is_between_turns: false}
      - {when: is_dying, self.successes: 3, self.failures: 0}

let:
  has_bonus_action: has(fighter, 1) or has(barbarian, 1) or knows(healing_word)
  concentrates: any_of(self.spells, it.concentration) or any_of(self.innate_spells, it.name.concentration)
  frightens: any_of(self.weapons, it.condition == frightened) or any_of(self.powers, it.condition == frightened)
  may_shake_off: self.frightened or self.restrained or self.poisoned or self.blinded or is_helpless
  is_hurting: >-
    self.frightened.hurts_by != none or self.restrained.hurts_by != none or self.poisoned.hurts_by != none
    or self.blinded.hurts_by != none or self.stunned.hurts_by != none or self.paralyzed.hurts_by != none
