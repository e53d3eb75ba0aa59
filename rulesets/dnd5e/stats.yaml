records:
  weapon:
    fields:
      <<: &effect    # what a weapon's rider, a power and a spell have in common
        save: {options: [none, str, dex, con, int, wis, cha], default: none, help: The ability that resists it}
        half: {type: flag, default: true, help: A successful save takes half rather than none}
        condition: &condition
          options: [none, prone, frightened, restrained, poisoned, blinded, stunned, paralyzed]
          default: none
        lasts: {options: [save, turn, round, held, fight], default: save, help: What ends the condition}
        ongoing_dice: {type: dice, default: 0, help: Damage as each of the victim's turns starts}
        spares:
          list_of:
            options: &creature_types
              [aberration, beast, celestial, construct, dragon, elemental, fey, fiend, giant, humanoid, monstrosity, ooze, plant, undead]
          help: Types of creature that it does not affect
        extra_dice: {type: dice, default: 0, help: More damage of another type}
        extra_type:
          options: [none, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
          default: none
      name: {type: text}
      routine: {type: whole, min: 0, default: 1, help: Weapons with one number are used together; 0 is none}
      count: {type: whole, min: 1, max: 1000, default: 1, help: Attacks with it in its routine}
      attack_bonus: {type: whole, default: 0}
      ranged: {type: flag, default: false}
      dice: {type: dice, default: 0}
      bonus: {type: whole, default: 0, help: Added once even to a critical hit}
      extra_bonus: {type: whole, default: 0, help: The same for its extra damage}
      type:
        options: &damage_types
          [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]
        default: slashing
      opening: {type: flag, default: false, help: It belongs to the routine of the first turn}
      needs: {<<: *condition, help: It is skipped unless the target has this condition}
      dc: &dc {type: whole, default: 10}
      save_dice: &save_dice {type: dice, default: 0, help: Damage that the save lessens}
      save_type: &save_type {options: *damage_types, default: poison}
      magical: &magical {type: flag, default: false, help: Magic resistance applies}
      legendary_cost: &legendary_cost {type: whole, min: 0, default: 0, help: Above 0 it is also a legendary option}
    table:    # for a unit that has only the flat keys
      weapon: {name: weapon}
      second_weapon: {name: second weapon}

  power:
    fields:
      <<: *effect
      name: {type: text}
      timing: {options: [action, with_weapons, aura, death, legendary], default: action}
      targets: {type: whole, min: 1, names: {all: 1000000}, default: 1, help: Enemies caught}
      uses: &uses {type: whole, min: 0, names: {no_limit: 1000000}, default: no_limit, help: In a fight}
      recharge: {type: fraction, default: 0, help: The chance each turn that it is ready again}
      dc: *dc
      save_dice: *save_dice
      save_type: *save_type
      magical: *magical
      legendary_cost: *legendary_cost
    table:    # for the flat blast and breath
      area: {name: area}

  spell:
    file: spells.csv
    fields:
      <<: *effect
      level: {type: whole, min: 0, max: 9}
      effect: {options: [attack, area, guardians, kill, bless, heal, shield], default: area}
      dice: {type: dice, default: 0}
      higher_dice: {type: dice, default: 0, help: For each higher slot level}
      type: {options: *damage_types, default: force}
      targets: {type: whole, min: 1, default: 1}
      ranged: {type: flag, default: false}
      concentration: {type: flag, default: false}
      twist: {options: [none, guides, destroys, leaves_one, wards], default: none}
      legendary_cost: *legendary_cost

  innate_spell:
    fields: {name: spell, uses: *uses}

  class:
    file: classes.csv
    fields:
      main: {options: [str, dex, con, int, wis, cha], help: The ability that grows with its level}
      modifiers: {list_of: whole, help: From Strength to Charisma}
      proficient: {list_of: {options: [str, dex, con, int, wis, cha]}, help: In these saves}
      base_health: whole
      health_a_level: whole
      armor_class: whole
      weapon: weapon
      spells: {list_of: spell}

stats:
  health:
    type: whole
    min: 1
    role: health
    default: max(1, self.hero_class.base_health + self.hero_class.health_a_level * self.level)
    example: [44, 59]
    help: Hit points; only a hero may leave them out
  armor_class:
    type: whole
    role: defence
    default: hero_armor
    example: [16, 11]
    aliases: [ac, armour_class]
    help: What an attack roll must reach; only a hero may leave it out

  # These are the first weapon. Beside a list of weapons, they override its first.
  attack_bonus: {type: whole, role: attack, default: first_attack_bonus, example: 6, help: Added to the d20}
  damage_dice:  {type: dice, default: first_arm.dice, example: [1d8, 2d8], help: The weapon's dice}
  damage_bonus: {type: whole, default: first_damage_bonus, example: [3, 4], help: Added once even to a critical hit}
  attacks:      {type: whole, min: 1, max: 1000, default: first_attacks, example: [2, 1], help: Attacks a round}
  roll:         {options: [normal, advantage, disadvantage], default: normal, help: One d20 or the higher or lower of two}

  initiative_bonus: {type: whole, default: hero_modifier(dex), help: Added to the d20 when initiative is rolled}
  save_bonus:       {type: whole, default: hero_save(dex), help: Added to the d20 for any save that is not given}

  second_attacks:
    type: whole
    min: 0
    max: 1000
    default: if count_of(self.weapons) > 1 then second_arm.count else 0
    help: More attacks with another weapon
  second_attack_bonus:
    type: whole
    default: if count_of(self.weapons) > 1 then second_arm.attack_bonus else self.attack_bonus
    help: For that weapon
  second_damage_dice:  {type: dice, default: second_arm.dice, help: For that weapon}
  second_damage_bonus: {type: whole, default: second_arm.bonus, help: For that weapon}

  heals:        {type: whole, min: 0, default: 0, help: Healing spells in a fight}
  heal_dice:    {type: dice, default: 0, help: What one of them heals}
  regeneration: {type: whole, min: 0, default: 0, help: Regained as its turn starts}

  area_dice:     {type: dice, default: 0, help: A blast's damage to each target}
  area_dc:       {type: whole, default: 10, help: The save that halves it}
  area_targets:  {type: whole, min: 0, default: 2, help: How many enemies it catches}
  area_uses:     {type: whole, min: 0, default: 0, help: Blasts in a fight as a spell}
  area_recharge: {type: fraction, default: 0, help: The chance each turn that a breath is ready again}
  area_type:     {options: *damage_types, default: force, help: Of the blast or breath}
  area_save:     {options: [str, dex, con, int, wis, cha], default: dex, help: Against the blast or breath}

  hero_class:    {type: class, default: none, help: Gives it a ready-made hero's figures and features}
  level:         {type: whole, min: 1, max: 20, default: 1, help: A hero's or a caster's level}
  creature_type: {options: *creature_types, default: humanoid, help: Some spells and smites ask for it}
  death_saves:   {type: flag, default: is_hero, help: It is dying rather than dead at 0 hit points}

  weapons: {list_of: weapon, max: 40, help: Its attacks in routines}
  powers:  {list_of: power, max: 20, distinct: true, help: Effects without an attack roll}
  damage_type: {options: *damage_types, default: first_arm.type, help: Of the first weapon}
  second_damage_type:
    options: *damage_types
    default: if count_of(self.weapons) > 1 then second_arm.type else self.damage_type
    help: Of the second weapon
  weapon_kind:
    options: [mundane, silvered, adamantine, magical]
    default: if is_hero and self.level >= 6 then magical else mundane
    help: Of all its weapons

  str_save: {type: whole, default: other_save(str), help: Strength save}
  dex_save: {type: whole, default: self.save_bonus, help: Dexterity save}
  con_save: {type: whole, default: other_save(con), help: Constitution save}
  int_save: {type: whole, default: other_save(int), help: Intelligence save}
  wis_save: {type: whole, default: other_save(wis), help: Wisdom save}
  cha_save: {type: whole, default: other_save(cha), help: Charisma save}

  resistances: &defences
    list_of:
      options:
        [acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder,
         spells, nonmagical, nonmagical_unless_silvered, nonmagical_unless_adamantine]
    help: Damage that it halves
  immunities:      {<<: *defences, help: Damage that it cancels}
  vulnerabilities: {<<: *defences, help: Damage that it doubles}
  condition_immunities: &conditions
    list_of:
      options:
        [prone, frightened, restrained, poisoned, blinded, stunned, paralyzed,
         charmed, deafened, exhaustion, grappled, incapacitated, invisible, petrified, unconscious]
    help: Conditions that it cannot gain
  save_advantage: {<<: *conditions, help: Conditions against which it saves with advantage}

  traits:
    list_of: {options: [magic_resistance, pack_tactics, swarm, blood_frenzy, reckless, undead_fortitude, evasion]}
    help: Traits of its stat block
  legendary_actions:    {type: whole, min: 0, default: 0, help: Points a round}
  legendary_resistance: {type: whole, min: 0, default: 0, help: Failed saves that become successes}
  parry:      {type: whole, min: 0, default: 0, help: Added to its armor class against one melee attack}
  relentless: {type: whole, min: 0, default: 0, help: Once a blow of this much or less leaves it at 1}
  sneak_dice: {type: dice, default: "dice(if has(rogue, 1) then ceil(self.level / 2) else 0, 6)", help: Added to one hit a turn}
  thorn_dice: {type: dice, default: 0, help: Taken by whoever hits it in melee}
  thorn_type: {options: *damage_types, default: fire, help: Of that damage}
  regeneration_stopped_by: {list_of: {options: *damage_types}, help: Damage that stops its regeneration for a turn}

  spells: {list_of: spell, distinct: true, default: self.hero_class.spells, help: Spells that it knows}
  slots:  {list_of: {type: whole, min: 0}, max: 9, default: hero_slots, help: Spell slots from the first level up}
  innate_spells:  {list_of: innate_spell, distinct: true, help: Spells that take no slot}
  spell_dc:       {type: whole, default: if is_hero then 8 + proficiency + main_modifier else 10, help: For its spells}
  spell_attack:   {type: whole, default: if is_hero then proficiency + main_modifier else 0, help: For its spells}
  spell_modifier: {type: whole, default: if is_hero then main_modifier else 0, help: Added to its healing}

  left_out: {list_of: text, help: Abilities that are not modelled and that the result must name}

refusals:
  - {when: not (is_hero or given(self.health)), say: "it is missing 'health'"}
  - {when: not (is_hero or given(self.armor_class)), say: "it is missing 'armor_class'"}
  - when: not (is_hero or count_of(self.weapons) > 0 or given(self.attack_bonus))
    say: "it is missing 'attack_bonus', or a list of 'weapons'"
  - when: not (is_hero or count_of(self.weapons) > 0 or given(self.damage_dice))
    say: "it is missing 'damage_dice', or a list of 'weapons'"
  - {when: "count_of(self.powers, it.timing == aura) > 1", say: more than one aura is not modelled}
  - when: swarm in self.traits and any_of(arms, not is_one_kind_of_die(it))
    say: "a swarm's weapon must roll one kind of die, as 4d4 does; put the rest under 'bonus' and 'extra_dice'"

warnings:
  - when: count_of(self.left_out) > 0 and not is_hero
    say: "not modelled: {self.left_out}. It may be stronger at the table."
    first: true
  - when: count_of(self.left_out) > 0 and is_hero
    say: "not modelled: {self.left_out}. It may be stronger at the table."
