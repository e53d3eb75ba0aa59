# Casting the spells of spells.csv, and using powers.

tables:
  cantrip_dice: {1: 1, 5: 2, 11: 3, 17: 4}

status:
  slots_left: {list_of: whole, default: self.slots, quiet: true}
  innate_cast: {list_of: spell, quiet: true}
  concentration: {type: spell, default: none, quiet: true}
  guardian_slot: {type: whole, default: 0, quiet: true}
  blessed_by: {list_of: unit, quiet: true}
  shielded: {type: flag, default: false, quiet: true}
  bonus_action: {options: [none, feature, spell], default: none, quiet: true}    # what it has used this turn
  powers_used: {list_of: power, quiet: true}
  recharging: {list_of: power, quiet: true}

let:
  slot_levels: only([1, 2, 3, 4, 5, 6, 7, 8, 9], item(self.slots, it) > 0)
  highest_slot: max_of(slot_levels, if item(self.slots_left, it) > 0 then it else 0)
  lowest_slot(level): first_of(only(slot_levels, it >= level), item(self.slots_left, it) > 0)
  may_spend_a_slot: >-    # the last is kept for healing word
    not knows(healing_word) or self.bonus_action != spell
    and (healing_word not in self.spells or sum_of(slot_levels, item(self.slots_left, it)) > 1)
  slots_after(slot): replace(self.slots_left, slot, item(self.slots_left, slot) - 1)
  # The greatest worth comes from the highest slot, and among equals the lowest is taken.
  slot_for(spell): if spell.level == 0 then 0 else if mean(spell.higher_dice) > 0 then highest_slot else lowest_slot(spell.level)
  has_slot_for(spell): spell.level == 0 or spell.level <= max_of(slot_levels) and highest_slot >= spell.level and may_spend_a_slot

  knows(spell): spell in self.spells or any_of(self.innate_spells, it.name == spell)
  innate_uses(spell): sum_of(self.innate_spells, if it.name == spell then it.uses else 0)
  has_innate(spell): innate_uses(spell) >= 1000000 or innate_uses(spell) > 0 and count_of(self.innate_cast, it == spell) < innate_uses(spell)
  innate_after(spell): if innate_uses(spell) < 1000000 then self.innate_cast + spell else self.innate_cast
  can_cast(spell): has_innate(spell) or spell in self.spells and has_slot_for(spell)
  may_concentrate(spell): not spell.concentration or self.concentration == none
  cheapest_slot(spell): if has_innate(spell) then spell.level else lowest_slot(spell.level)
  is_aimed(spell): spell.effect in [attack, area, guardians, kill]

  spell_origin(spell): if spell.level == 0 then "cantrip" else "spell"
  spell_roll(spell, slot): >-
    if spell.level == 0 then repeat(cantrip_dice(self.level), spell.dice)
    else spell.dice + repeat(max(0, slot - spell.level), spell.higher_dice)
  area_roll(spell, slot): if spell.effect == area then spell_roll(spell, slot) else 0

  blessing: if count_of(self.blessed_by) > 0 then d4 else 0
  has_shield: knows(shield)
  can_cast_shield: >-
    can_react and not self.shielded
    and (has_innate(shield) or shield in self.spells and item(self.slots_left, 1) > 0 and may_spend_a_slot)
  is_near_the_front: count_of(allies_ahead) < 3

  is_ready(power): >-
    (power.recharge == 0 or power not in self.recharging)
    and (power.uses >= 1000000 or count_of(self.powers_used, it == power) < power.uses)
  used_after(power): if power.uses < 1000000 then self.powers_used + power else []

procedures:
  pay_least_for(spell):
    - if: has_innate(spell)
      then: {self.innate_cast: innate_after(spell)}
      else: {self.slots_left: slots_after(lowest_slot(spell.level))}

  # On one target. `rolled` and `extra` are an area's dice.
  cast(spell, slot, rolled, extra):
    - {when: spell.concentration, self.concentration: spell}
    - {when: spell.effect == attack, run: "attack_with(weapon(none), spell, slot, self.spell_attack, spell.ranged)"}
    - when: spell.effect == area
      run: suffer(spell, spell.save, self.spell_dc, spell_origin(spell), rolled, spell.type, extra, spell.twist)
    - {when: spell.effect == guardians, self.guardian_slot: slot}
    - {when: spell.effect == kill and target.health <= 100, target.killed: true, harm_target: target.health}

  spell_hits(spell, slot, rolls, share):
    - let: {amount: "taken(floor(share * repeat(rolls, spell_roll(spell, slot))), spell.type, spell_origin(spell))"}
    - run: deal(amount, spell.type, rolls > 1)
    - {when: spell.twist == guides and target.health > 0, give_target: lit}

  cast_healing(spell):
    - let: {slot: cheapest_slot(spell)}
    - run: pay_least_for(spell)
    - run: raise_up(spell_roll(spell, slot) + healing_bonus(slot))

  cast_shield:
    - {say: casts shield, run: pay_least_for(spell(shield)), self.reacted: true, self.shielded: true}

  end_concentration:
    - {if: self.concentration == none, then: stop}
    - say: "loses its {self.concentration}"
    - when: knows(bless) and self.concentration == bless
      for: any_allies
      do: {target.blessed_by: target.blessed_by - self}
    - {when: self.concentration.condition != none, for: enemies, do: {as: target, do: {raise: spell_ends}}}
    - {self.concentration: none, self.guardian_slot: 0}

  spend_power(power, used):
    - {when: power.recharge > 0 and power not in self.recharging, self.recharging: self.recharging + power}
    - {when: power.uses < 1000000, self.powers_used: used}

  # On one target.
  use_power(power, rolled, extra):
    - run: suffer(power, power.save, power.dc, origin_of(power), rolled, power.save_type, extra, if power.timing == aura then wards else none)

  unleash(power):
    - run: spend_power(power, used_after(power))
    - let: {rolled: power.save_dice, extra: power.extra_dice}
    - {for: {count: power.targets, pick: tactics}, do: {run: "use_power(power, rolled, extra)"}}
    - settle
