tables:
  attack_die: {normal: d20, advantage: highest(2d20), disadvantage: lowest(2d20)}

status:
  reacted: &flag {type: flag, default: false, quiet: true}
  sneaked: *flag
  exposed: *flag    # a reckless unit, from its first turn on

let:
  # Its weapons. The flat keys hold the figures of the first two, wherever those come again in the list.
  first_arm: >-
    if count_of(self.weapons) > 0 then item(self.weapons, 1) else if is_hero then self.hero_class.weapon else weapon("weapon")
  second_arm: if count_of(self.weapons) > 1 then item(self.weapons, 2) else weapon("second_weapon")
  arms: >-
    if count_of(self.weapons) > 1 then self.weapons
    else if self.second_attacks > 0 then [first_arm, second_arm] else [first_arm]
  is_same(one, other): >-
    one.name == other.name and one.attack_bonus == other.attack_bonus and one.bonus == other.bonus
    and one.type == other.type and mean(one.dice) == mean(other.dice)
  figure(weapon, first, second, own): >-
    if weapon == second_arm then second else if is_same(weapon, first_arm) then first
    else if is_same(weapon, second_arm) then second else own
  attack_bonus_of(weapon): figure(weapon, self.attack_bonus, self.second_attack_bonus, weapon.attack_bonus)
  bonus_of(weapon): figure(weapon, self.damage_bonus, self.second_damage_bonus, weapon.bonus)
  dice_of(weapon): figure(weapon, self.damage_dice, self.second_damage_dice, weapon.dice)
  type_of(weapon): figure(weapon, self.damage_type, self.second_damage_type, weapon.type)
  uses_of(weapon): if weapon == first_arm then self.attacks else if weapon == second_arm then self.second_attacks else weapon.count
  extra_type_of(cause, type): if cause.extra_type == none then type else cause.extra_type
  has_rider(weapon): mean(weapon.save_dice) > 0 or weapon.condition != none
  can_use(weapon): weapon.needs == none or suffers(weapon.needs)

  # A wounded swarm rolls half its dice. The mean and the variance of a roll say how many sides they have.
  sides_of(weapon): round(1 + 6 * (mean(dice_of(weapon) ^ 2) - mean(dice_of(weapon)) ^ 2) / max(1, mean(dice_of(weapon))))
  number_of_dice(weapon): 2 * mean(dice_of(weapon)) / (sides_of(weapon) + 1)
  is_one_kind_of_die(weapon): >-
    number_of_dice(weapon) == round(number_of_dice(weapon))
    and mean(dice(round(number_of_dice(weapon)), sides_of(weapon)) ^ 2) == mean(dice_of(weapon) ^ 2)
  is_thinned: swarm in self.traits and self.health <= self.starting_health / 2
  roll_of(weapon): if is_thinned then dice(floor(number_of_dice(weapon) / 2), sides_of(weapon)) else dice_of(weapon)

  has_ally_nearby: count_of(allies, it.can_act) > 1
  is_exposed: is_reckless and self.exposed
  edge(helps, hinders): if helps == hinders then normal else if helps then advantage else disadvantage
  attack_edge(is_ranged): >-
    edge(
      self.roll == advantage or pack_tactics in self.traits and has_ally_nearby
      or target.restrained or target.blinded or target.is_helpless or target.lit or target.is_exposed
      or not is_ranged and (target.prone or is_exposed or blood_frenzy in self.traits and target.health < target.starting_health),
      self.roll == disadvantage or self.prone or self.frightened or self.restrained or self.poisoned or self.blinded
      or is_ranged and target.prone)
  lands(die, to_hit, armor): die > 1 and (die >= self.critical_from or die + to_hit >= armor)
  is_turned(die, to_hit, armor, more): lands(die, to_hit, armor) and not lands(die, to_hit, armor + more)
  can_react: not self.reacted and can_act
  may_sneak(edge): >-
    mean(self.sneak_dice) > 0 and not self.sneaked and (edge == advantage or edge == normal and has_ally_nearby)

  # What a weapon's hit deals of one type, before any save or resistance. A critical hit rolls each die twice.
  hit_roll(weapon, type, rolls, sneaks, holy_dice): >-
    (if type != type_of(weapon) then 0 else max(0,
      repeat(rolls, roll_of(weapon)) + bonus_of(weapon) + rage_damage
      + (if sneaks then repeat(rolls, self.sneak_dice) else 0) + repeat(brutal_dice, if rolls > 1 then d12 else 0)))
    + (if type == extra_type_of(weapon, type_of(weapon)) then max(0, repeat(rolls, weapon.extra_dice) + weapon.extra_bonus) else 0)
    + (if type == radiant and has(paladin, 2) then repeat(rolls * holy_dice, d8) else 0)
  types_of(weapon): >-
    only(damage_types, it == type_of(weapon) or it == weapon.extra_type or it == radiant and has(paladin, 2)
      or it == weapon.save_type and mean(weapon.save_dice) > 0)

procedures:
  # Each attack picks its target anew, but the first, which has the action's.
  take_routine(weapons):
    - for: {power: "only(self.powers, it.timing == with_weapons)"}
      do:
        - when: is_ready(power)
          say: "uses {power}"
          run: unleash(power)
    - let: {is_first: true}
    - for: {weapon: weapons}
      do:
        - repeat: uses_of(weapon)
          do:
            - if: is_first and target.health > 0
              then: {run: strike(weapon)}
              else: {for: {pick: tactics}, do: {run: strike(weapon)}}
            - set: {is_first: false}
            - settle
            - {if: not can_act, then: stop}

  strike(weapon):
    - when: can_use(weapon)
      run: attack_with(weapon, spell(none), 0, attack_bonus_of(weapon), weapon.ranged)

  # The attack roll of a weapon or of a spell. The file's `hit` and `crit` read `die`, `to_hit` and `armor`.
  attack_with(weapon, spell, slot, bonus, is_ranged):
    - let: {edge: attack_edge(is_ranged)}
    - let:
        die: attack_die(edge)
        to_hit: bonus + blessing
        armor: target.armor_class + (if target.has_shield and target.shielded then 5 else 0)
    - when: target.parry > 0 and not is_ranged and target.can_react and is_turned(die, to_hit, armor, target.parry)
      target.reacted: true
      say: "{target} parries"
      set: {armor: armor + target.parry}
    - when: target.has_shield and is_turned(die, to_hit, armor, 5) and target.can_cast_shield
      as: target
      do: {run: cast_shield}
      set: {armor: armor + 5}
    - clear_target: lit
    - attack: {damage: 0}
    - {if: not hit, then: stop}
    - let:
        rolls: if crit or target.paralyzed and not is_ranged then 2 else 1
        share: if target.dodges and target.can_react then 0.5 else 1
    - {when: target.dodges and share < 1, target.reacted: true, say: "{target} dodges half of it"}
    - if: spell == none
      then: {run: "weapon_hits(weapon, rolls, share, may_sneak(edge))"}
      else: {run: "spell_hits(spell, slot, rolls, share)"}
    - when: mean(target.thorn_dice) > 0 and not is_ranged
      as: target
      do: {run: "hurt(self.thorn_dice, self.thorn_type)"}

  weapon_hits(weapon, rolls, share, sneaks):
    - {when: sneaks, self.sneaked: true}
    - let: {holy_dice: radiant_dice}
    - when: has(paladin, 2) and may_spend_a_slot and highest_slot > 0
      choose:
        smite: [{set: {holy_dice: holy_dice + smite_dice(highest_slot)}}, {self.slots_left: slots_after(highest_slot)}]
        keep_the_slot: []
    - let: {origin: origin_of(weapon), tests: "has_rider(weapon) and matters(weapon, mean(weapon.save_dice))"}
    - let: {passed: "tests and makes_save(weapon.save, weapon.dc, origin, is_braced(weapon.condition))"}
    - let: {saved: "passed or tests and second_chance(weapon.save, weapon.dc, origin, is_braced(weapon.condition))"}
    - {when: target.has_second_chances and tests and not passed and weapon.save != none, run: use_second_chance(origin)}
    - let: {total: 0, is_radiant: false}
    - for: {type: types_of(weapon)}
      do:
        - let:
            part: >-
              taken(floor(share * hit_roll(weapon, type, rolls, sneaks, holy_dice))
                + (if tests and type == weapon.save_type then after_save(weapon.save_dice, saved, weapon.save, weapon.half) else 0),
                type, "weapon")
        - set: {total: total + part}
        - {when: type in target.regeneration_stopped_by and part > 0, target.seared: true}
        - {when: type == radiant and undead_fortitude in target.traits and part > 0, set: {is_radiant: true}}
    - run: wound(total, rolls > 1 or is_radiant, false)
    - {when: weapon.condition != none and tests and not saved, run: "inflict(weapon, weapon.dc, origin)"}
