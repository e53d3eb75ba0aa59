# A unit takes the first action that it can, or, among those that have a worth, the one with the most.
# Each that is optional is a choice for best play. Steps are taken for each target, so an area works out under `once`
# what the unit will have left.

status:
  breathed: &flag {type: flag, default: false, quiet: true}
  blasts: {type: whole, default: 0, quiet: true}
  has_had_a_turn: *flag
  is_between_turns: *flag    # it is taking a legendary action
  legendary_left: {type: whole, default: self.legendary_actions, quiet: true}

let:
  routine(number): only(arms, it.routine == number and not it.opening)
  routines: only(arms, it.routine > 0 and it == first_of(routine(it.routine)))    # each by its first weapon
  opening_routine: only(self.weapons, it.opening)

  # Worth is the mean damage to one target, if every attack hit and every save failed.
  disabling_worth(cause): if cause.condition in [stunned, paralyzed] and affects(cause) and can_gain(cause.condition) then 25 else 0
  hit_worth(weapon): >-
    mean_taken(max(0, mean(roll_of(weapon)) + bonus_of(weapon) + rage_damage), type_of(weapon), "weapon")
    + mean_taken(mean(weapon.extra_dice) + weapon.extra_bonus, extra_type_of(weapon, type_of(weapon)), "weapon")
    + mean_taken(radiant_dice * mean(d8), radiant, "weapon")
    + (if affects(weapon) then mean_taken(mean(weapon.save_dice), weapon.save_type, "weapon") else 0)
  routine_worth(weapons): >-
    sum_of(weapons, if can_use(it) then uses_of(it) * hit_worth(it) else 0)
    + max_of(weapons, if can_use(it) and uses_of(it) > 0 then disabling_worth(it) else 0)
  effect_worth(cause, amount, type, origin): >-
    if not affects(cause) then 0
    else mean_taken(amount, type, origin) + mean_taken(mean(cause.extra_dice), extra_type_of(cause, type), origin) + disabling_worth(cause)
  power_worth(power): effect_worth(power, mean(power.save_dice), power.save_type, origin_of(power))
  spell_worth(spell, slot): >-
    if spell.effect == kill then (if target.health <= 100 then 150 else 0)
    else (if spell.effect == guardians then 3 else 1) * effect_worth(spell, mean(spell_roll(spell, slot)), spell.type, spell_origin(spell))

  is_legendary_moment: self.legendary_actions > 0 and self.is_between_turns
  can_afford(option): is_legendary_moment and option.legendary_cost <= self.legendary_left
  has_blast: self.area_uses > 0 and self.blasts < self.area_uses
  has_breath: not self.breathed or chance(self.area_recharge)

actions:
  # Legendary actions, between its turns. Keeping its points is worth 0.
  keep_points: {when: is_legendary_moment, optional: true, prefer: {most: 0}, target: self, quiet: true, steps: []}
  legendary_attack:
    for_each: {arm: "only(self.weapons, it.legendary_cost > 0)"}
    when: can_afford(arm) and can_use(arm)
    optional: true
    prefer: {most: (hit_worth(arm) + disabling_worth(arm)) / arm.legendary_cost}
    verb: takes a legendary action with
    steps: [{self.legendary_left: self.legendary_left - arm.legendary_cost}, {run: strike(arm)}]
  legendary_power:
    for_each: {power: "only(self.powers, it.legendary_cost > 0)"}
    when: can_afford(power) and is_ready(power)
    optional: true
    prefer: {most: power_worth(power) / power.legendary_cost}
    verb: takes a legendary action with
    target: {count: power.targets}
    once:
      <<: &power_dice {rolled: power.save_dice, extra: power.extra_dice, used: used_after(power)}
      points: self.legendary_left - power.legendary_cost
    steps:
      - self.legendary_left: points
      - run: spend_power(power, used)
      - run: use_power(power, rolled, extra)
  legendary_cantrip:
    for_each: {spell: "only(self.spells, it.legendary_cost > 0 and it.level == 0)"}
    when: can_afford(spell)
    optional: true
    prefer: {most: "spell_worth(spell, 0) / spell.legendary_cost"}
    verb: takes a legendary action with
    target: {count: spell.targets}
    once: {rolled: "area_roll(spell, 0)", extra: spell.extra_dice, points: self.legendary_left - spell.legendary_cost}
    steps: [{self.legendary_left: points}, {run: "cast(spell, 0, rolled, extra)"}]
  take_no_other_action: {when: is_legendary_moment, target: self, quiet: true, steps: []}

  # Bonus actions, after which it acts.
  rage:
    when: has(barbarian, 1) and self.rage == "ready" and self.bonus_action == none
    optional: true
    verb: rages
    target: self
    steps: [{self.rage: '"raging"', self.bonus_action: feature}, act]
  second_wind:
    uses: count(has(fighter, 1))
    when: self.bonus_action == none and self.health < self.starting_health
    optional: true
    prefer: self.health <= self.starting_health / 2
    target: self
    steps: [{heal_self: d10 + self.level, self.bonus_action: feature}, act]
  healing_word:
    when: knows(healing_word) and self.bonus_action == none and (has_innate(healing_word) or healing_word in self.spells and highest_slot > 0)
    optional: true
    verb: casts healing word on
    target: &first_dying {side: fallen_allies, where: target.can_be_raised}
    steps: [{run: cast_healing(spell(healing_word))}, {self.bonus_action: spell}, act]

  # The flat keys' heal, blast and breath. Outside a plain fight, the last two go through the rules of saves.
  heal:    # the fallen are the weakest of all, so they come first
    verb: heals
    uses: self.heals
    optional: true
    target: {side: any_allies, where: target.health <= target.starting_health / 4 and not target.killed, pick: weakest}
    effects:
      - heal_target: self.heal_dice
      - {when: target.health == 0, target.dropped: true}
      - {when: target.death_saves, target.successes: 0, target.failures: 0}
  blast:
    verb: blasts
    when: has_blast and is_plain
    optional: true
    target: &area {count: self.area_targets}
    once: &blast {blast: self.area_dice, made: self.blasts + 1}
    hit: true
    crit: false
    damage: taken(if d20 + save_bonus_of(self.area_save) >= self.area_dc then floor(blast / 2) else blast, self.area_type, "spell")
    effects: {self.blasts: made}
  area_spell:
    verb: blasts
    when: has_blast and not is_plain
    optional: true
    target: *area
    once: *blast
    steps:
      - self.blasts: made
      - run: suffer(power(area), self.area_save, self.area_dc, "spell", blast, self.area_type, 0, none)
  breath:
    verb: breathes on
    when: self.area_recharge > 0 and is_plain and has_breath
    optional: true
    target: *area
    once: &breath {blast: self.area_dice}
    hit: true
    crit: false
    damage: taken(if d20 + save_bonus_of(self.area_save) >= self.area_dc then floor(blast / 2) else blast, self.area_type, "mundane")
    effects: {self.breathed: true}
  area_breath:
    verb: breathes on
    when: self.area_recharge > 0 and not is_plain and has_breath
    optional: true
    target: *area
    once: *breath
    steps:
      - self.breathed: true
      - run: suffer(power(area), self.area_save, self.area_dc, "mundane", blast, self.area_type, 0, none)

  lay_on_hands:
    uses: count(has(paladin, 1))
    optional: true
    verb: lays hands on
    target: *first_dying
    steps: {run: raise_up(5 * self.level)}
  cure_wounds:
    when: can_cast(spell(cure_wounds))
    optional: true
    verb: casts cure wounds on
    target: *first_dying
    steps: {run: cast_healing(spell(cure_wounds))}

  opening:
    uses: min(1, count_of(opening_routine))
    when: not self.has_had_a_turn
    optional: true
    verb: charges
    steps: {run: take_routine(opening_routine)}

  use:
    for_each: {power: "only(self.powers, it.timing == action)"}
    when: is_ready(power)
    optional: true
    prefer: {most: power_worth(power)}
    target: {count: power.targets}
    once: *power_dice
    steps: [{run: "spend_power(power, used)"}, {run: "use_power(power, rolled, extra)"}]
  bless:
    when: can_cast(spell(bless)) and self.concentration == none
    optional: true
    prefer: {most: if count_of(allies) >= 3 then 20 else 0}
    verb: casts bless
    target: self
    steps:
      - {run: pay_least_for(spell(bless)), self.concentration: bless}
      - {for: {side: allies, count: 3}, do: {target.blessed_by: target.blessed_by + self}}
  cast:
    for_each: {spell: "only(self.spells, is_aimed(it))"}
    when: has_slot_for(spell) and may_concentrate(spell)
    optional: true
    prefer: {most: "spell_worth(spell, slot_for(spell))"}
    verb: casts
    target: {count: spell.targets}
    once:
      slot: slot_for(spell)
      left: if spell.level > 0 then slots_after(slot) else []
      rolled: area_roll(spell, slot)
      extra: spell.extra_dice
    steps: [{when: spell.level > 0, self.slots_left: left}, {run: "cast(spell, slot, rolled, extra)"}]
  cast_innate:
    for_each: {innate: "only(self.innate_spells, is_aimed(it.name))"}
    when: has_innate(innate.name) and may_concentrate(innate.name)
    optional: true
    prefer: {most: "spell_worth(innate.name, innate.name.level)"}
    verb: casts
    target: {count: innate.name.targets}
    once: {rolled: "area_roll(innate.name, innate.name.level)", extra: innate.name.extra_dice, spent: innate_after(innate.name)}
    steps: [{when: innate.uses < 1000000, self.innate_cast: spent}, {run: "cast(innate.name, innate.name.level, rolled, extra)"}]
  attack_with:    # it comes last, as the one that cannot be passed over, so a millionth gives it the ties
    for_each: {lead: routines}
    when: not is_plain
    prefer: {most: routine_worth(routine(lead.routine)) + 0.000001}
    verb: attacks with
    steps: {run: take_routine(routine(lead.routine))}
  wait: {when: count_of(self.weapons) > 0 and count_of(routines) == 0, target: self, verb: waits, steps: []}
