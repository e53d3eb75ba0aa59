# The rules of release 0.2, for old files that extend this game. See upgrade.yaml. Never edit them.
name: dnd5e
title: Dungeons & Dragons 5e
summary: Dungeons & Dragons by the 5th edition SRD, a duel or a party against an encounter

stats:
  health:       {type: whole, min: 1, role: health, example: [44, 59], help: Hit points}
  armor_class:
    type: whole
    role: defence
    example: [16, 11]
    aliases: [ac, armour_class]
    help: What an attack roll must reach
  attack_bonus: {type: whole, role: attack, example: 6, help: Added to the d20}
  damage_dice:  {type: dice, example: [1d8, 2d8], help: The weapon's dice}
  damage_bonus: {type: whole, default: 0, example: [3, 4], help: Added once even to a critical hit}
  attacks:      {type: whole, min: 1, max: 1000, default: 1, example: [2, 1], help: Attacks a round}
  roll:         {options: [normal, advantage, disadvantage], default: normal, help: One d20 or the higher or lower of two}

  initiative_bonus: {type: whole, default: 0, help: Added to the d20 when initiative is rolled}
  save_bonus:       {type: whole, default: 0, help: Added to the d20 against a blast}

  second_attacks:      {type: whole, min: 0, max: 1000, default: 0, help: More attacks with another weapon}
  second_attack_bonus: {type: whole, default: self.attack_bonus, help: For that weapon}
  second_damage_dice:  {type: dice, default: 0, help: For that weapon}
  second_damage_bonus: {type: whole, default: 0, help: For that weapon}

  heals:        {type: whole, min: 0, default: 0, help: Healing spells in a fight}
  heal_dice:    {type: dice, default: 0, help: What one of them heals}
  regeneration: {type: whole, min: 0, default: 0, help: Regained as its turn starts}

  area_dice:     {type: dice, default: 0, help: A blast's damage to each target}
  area_dc:       {type: whole, default: 10, help: The save that halves it}
  area_targets:  {type: whole, min: 0, default: 2, help: How many enemies it catches}
  area_uses:     {type: whole, min: 0, default: 0, help: Blasts in a fight as a spell}
  area_recharge: {type: fraction, default: 0, help: The chance each turn that a breath is ready again}

rules:
  roll_initiative: {type: flag, default: false, help: Each unit rolls once; otherwise they go as listed}

status:
  breathed: false
  dropped: false    # it has been at 0 hit points and was healed

tables:
  attack_die: {normal: d20, advantage: highest(2d20), disadvantage: lowest(2d20)}

let:
  die: attack_die(self.roll)    # rolled once an attack, so hit and crit see the same number
  second_weapon: self.second_attacks > 0 and fight.strike > self.attacks

hit: >-
  die > 1 and (die == 20 or
  die + (if second_weapon then self.second_attack_bonus else self.attack_bonus) >= target.armor_class)
crit: die == 20
damage: >-
  if second_weapon
  then max(0, self.second_damage_dice + (if crit then self.second_damage_dice else 0) + self.second_damage_bonus)
  else max(0, self.damage_dice + (if crit then self.damage_dice else 0) + self.damage_bonus)

schedule:
  policy: rounds
  strikes: self.attacks + self.second_attacks
  initiative: if rules.roll_initiative then d20 + self.initiative_bonus else 0
  reroll: false

actions:
  heal:    # the fallen are the weakest of all, so they come first
    verb: heals
    uses: self.heals
    target: {side: any_allies, where: target.health <= target.starting_health / 4, pick: weakest}
    effects:
      - heal_target: self.heal_dice
      - {when: target.health == 0, target.dropped: true}
  blast:
    verb: blasts
    uses: self.area_uses
    target: {count: self.area_targets}
    once: {blast: self.area_dice}
    hit: true
    crit: false
    damage: &saved if d20 + target.save_bonus >= self.area_dc then floor(blast / 2) else blast
  breath:
    verb: breathes on
    when: self.area_recharge > 0 and (not self.breathed or chance(self.area_recharge))
    target: {count: self.area_targets}
    once: {blast: self.area_dice}
    hit: true
    crit: false
    damage: *saved
    effects: {self.breathed: true}

triggers:
  regenerate:
    event: turn_start
    when: self.regeneration > 0
    effects: {heal_self: self.regeneration}

metrics:
  anyone_drops:
    at_end: count_of(fallen_allies) > 0 or count_of(allies, it.dropped) > 0
    better: lower
    help: Chance that any attacker is ever at 0 hit points
  all_drop:
    at_end: count_of(allies) == 0
    better: lower
    help: Chance that no attacker stands at the end

words:
  hit: A d20 plus the attack bonus must reach the armor class. A 1 always misses and a 20 always hits.
  crit: A 20 on the die is a critical hit, which rolls the damage dice twice.
  damage: The weapon's dice plus the bonus, and at least 0.
  schedule: Each unit takes one turn a round, in listed order or by initiative, and makes all its attacks in it.
report: [anyone_drops, all_drop, SIDE_hit_chance, SIDE_crit_chance, SIDE_damage_per_attack, SIDE_attacks_to_kill]
assumptions:
  - The built-in monsters have no spells or resistances. They are from the SRD 5.1, by Wizards of the Coast, under CC BY 4.0.
  - The attackers go first unless initiative is rolled. Conditions and death saves are not modelled.

checks:
  - name: Ten faces of twenty reach 16 with +5
    attacker: {attack_bonus: 5}
    defender: {armor_class: 16}
    expect: {attacker_hit_chance: 50%, attacker_crit_chance: 5%}
  - name: Advantage misses only when both dice do
    attacker: {attack_bonus: 5, roll: advantage}
    defender: {armor_class: 16}
    expect: {attacker_hit_chance: 75%, attacker_crit_chance: 9.75%}
  - name: A blast of 8 is halved by ten faces of twenty
    attacker: {health: 1, area_uses: 1, area_dice: 8, area_dc: 11}
    defender: {health: 8, attack_bonus: 100, damage_dice: 1, damage_bonus: 0, attacks: 20}
    expect: {attacker_win: 50%}
