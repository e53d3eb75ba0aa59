# What a class of classes.csv gains with its level.

tables:
  place_of: {str: 1, dex: 2, con: 3, int: 4, wis: 5, cha: 6}
  fighter_attacks: {1: 1, 5: 2, 11: 3, 20: 4}
  from_ninth_level: {1: 0, 9: 1, 13: 2, 17: 3}
  caster_slots:
    1: "[2]"
    2: "[3]"
    3: "[4, 2]"
    4: "[4, 3]"
    5: "[4, 3, 2]"
    6: "[4, 3, 3]"
    7: "[4, 3, 3, 1]"
    8: "[4, 3, 3, 2]"
    9: "[4, 3, 3, 3, 1]"
    10: "[4, 3, 3, 3, 2]"
    11: "[4, 3, 3, 3, 2, 1]"
    13: "[4, 3, 3, 3, 2, 1, 1]"
    15: "[4, 3, 3, 3, 2, 1, 1, 1]"
    17: "[4, 3, 3, 3, 2, 1, 1, 1, 1]"
    18: "[4, 3, 3, 3, 3, 1, 1, 1, 1]"
    19: "[4, 3, 3, 3, 3, 2, 1, 1, 1]"
    20: "[4, 3, 3, 3, 3, 2, 2, 1, 1]"

let:
  is_hero: self.hero_class != none
  has(kind, level): self.hero_class == kind and self.level >= level    # whether it has a feature of that class and level

  proficiency: 2 + floor((self.level - 1) / 4)
  main_modifier: 3 + count(self.level >= 4, self.level >= 8)
  hero_modifier(ability): >-
    if ability == self.hero_class.main then main_modifier else item(self.hero_class.modifiers, place_of(ability))
  hero_save(ability): >-
    hero_modifier(ability)
    + (if ability in self.hero_class.proficient or ability == wis and has(rogue, 15) then proficiency else 0)
  other_save(ability): if is_hero then hero_save(ability) else self.save_bonus
  hero_armor: >-
    self.hero_class.armor_class
    + (if has(rogue, 1) then main_modifier else if has(fighter, 6) or has(cleric, 6) or has(paladin, 6) then 2 else 0)

  has_class_weapon: is_hero and count_of(self.weapons) == 0
  weapon_modifier: if has(cleric, 1) or has(wizard, 1) then 2 else main_modifier
  first_attack_bonus: if has_class_weapon then proficiency + weapon_modifier else first_arm.attack_bonus
  first_damage_bonus: >-
    if has_class_weapon then weapon_modifier + (if has(fighter, 1) or has(paladin, 2) then 2 else 0) else first_arm.bonus
  first_attacks: >-
    if not has_class_weapon then first_arm.count
    else if has(fighter, 1) then fighter_attacks(self.level)
    else if has(barbarian, 5) or has(paladin, 5) then 2 else 1

  class_slots: caster_slots(if has(paladin, 1) then ceil(self.level / 2) else self.level)
  hero_slots: >-    # the wizard has cast mage armor
    if has(cleric, 1) or has(paladin, 2) then class_slots
    else if has(wizard, 1) then replace(class_slots, 1, item(class_slots, 1) - 1) else []

  action_surges: count(has(fighter, 2), has(fighter, 17))
  critical_from: if not is_hero then 20 else 20 - count(has(fighter, 3), has(fighter, 15))
  rerolls: if has(fighter, 1) then from_ninth_level(self.level) else 0

  dodges: has(rogue, 5)
  evades: has(rogue, 7) or evasion in self.traits

  healing_bonus(slot): self.spell_modifier + (if has(cleric, 1) then 2 + slot else 0)

  is_raging: has(barbarian, 1) and self.rage == "raging"
  rage_damage: if is_raging then 2 + count(self.level >= 9, self.level >= 16) else 0
  is_reckless: has(barbarian, 2) or reckless in self.traits
  senses_danger: has(barbarian, 2)
  brutal_dice: if has(barbarian, 1) then from_ninth_level(self.level) else 0

  smite_dice(slot): min(5, slot + 1) + count(target.creature_type in [undead, fiend])
  radiant_dice: count(has(paladin, 11))
  protects: has(paladin, 6) and can_act
  emboldens: has(paladin, 10) and can_act
  aura_bonus: if any_of(allies, it.protects) then 2 else 0
  is_fearless: any_of(allies, it.emboldens)

status:
  rage: {options: [ready, raging, over], default: ready, quiet: true}
