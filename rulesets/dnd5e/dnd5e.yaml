name: dnd5e
title: Dungeons & Dragons 5e
summary: Dungeons & Dragons by the 5th edition SRD, a party against an encounter
example:
  attacker: fighter level=5, rogue level=5, cleric level=5, wizard level=5
  defender: young green dragon
  for_checks: false

include:
  - stats.yaml        # what a scenario may say
  - heroes.yaml       # the six classes
  - attacks.yaml      # weapons, and the attack roll
  - damage.yaml       # saves, resistances, wounds and dying
  - conditions.yaml
  - spells.yaml
  - habit.yaml        # what a unit does with its action
  - turns.yaml        # what happens around that

rules:
  roll_initiative: {type: flag, default: false, help: Each unit rolls once; otherwise they go as listed}
  rounds:
    type: whole
    min: 1
    names: {no_limit: 1000000}
    default: no_limit
    help: The fight or wave stops as unfinished after this many

# Most fights among flat units and simple monsters are plain: each attack is this one blow, which is quick to solve.
# In any other fight, units take the actions of habit.yaml, which share `hit` and `crit`.
let:
  is_plain: not (self.has_more or any_of(any_enemies, it.has_more) or any_of(any_allies, it.has_more))
  has_more: self.has_features or self.has_condition or self.may_change_routine
  has_features: >-
    self.is_hero or self.death_saves or mean(self.sneak_dice) > 0 or mean(self.thorn_dice) > 0
    or self.legendary_actions + self.legendary_resistance + self.parry + self.relentless > 0
    or count_of(self.powers) + count_of(self.spells) + count_of(self.innate_spells) > 0
    or count_of(self.traits) + count_of(self.regeneration_stopped_by) > 0
    or any_of(self.weapons, it.opening or it.routine == 0 or it.needs != none or has_rider(it) or mean(it.extra_dice) + it.extra_bonus > 0)
    or count_of(self.weapons, it.routine == first_arm.routine) > (if has_second then 2 else 1)
  may_change_routine: >-
    any_of(self.weapons, it.routine != first_arm.routine) and (any_of(any_enemies, it.has_defences)
    or any_of(self.weapons, bare_worth(it.routine) > bare_worth(first_arm.routine)))
  has_defences: count_of(self.resistances + self.immunities + self.vulnerabilities) > 0
  bare_worth(number): sum_of(arms, if it.routine == number then uses_of(it) * (mean(dice_of(it)) + bonus_of(it)) else 0)

  has_second: self.second_attacks > 0 and second_arm.routine == first_arm.routine
  second_weapon: has_second and fight.strike > self.attacks
  die: attack_die(self.roll)    # rolled once an attack, so hit and crit see the same number
  to_hit: if second_weapon then self.second_attack_bonus else self.attack_bonus
  armor: target.armor_class
  blow(is_critical): >-
    if second_weapon
    then max(0, self.second_damage_dice + (if is_critical then self.second_damage_dice else 0) + self.second_damage_bonus)
    else max(0, self.damage_dice + (if is_critical then self.damage_dice else 0) + self.damage_bonus)
  blow_type: if second_weapon then self.second_damage_type else self.damage_type

hit: lands(die, to_hit, armor)
crit: die >= self.critical_from
damage: if target.has_defences then taken(blow(crit), blow_type, "weapon") else blow(crit)

schedule:
  policy: rounds
  strikes: self.attacks + (if has_second then self.second_attacks else 0)
  initiative: if rules.roll_initiative then d20 + self.initiative_bonus else 0
  reroll: false
  until: rules.rounds < 1000000 and fight.round >= rules.rounds

metrics:
  anyone_drops:
    at_end: count_of(fallen_allies) > 0 or count_of(allies, it.dropped) > 0
    better: lower
    help: Chance that any attacker is ever at 0 hit points
  all_drop:
    at_end: count_of(allies) == 0
    better: lower
    help: Chance that no attacker stands at the end
  anyone_dies:
    at_end: count_of(allies) == 0 or count_of(fallen_allies, it.is_lost) > 0
    better: lower
    help: Chance that an attacker is dead at the end
  deaths:
    at_end: if count_of(allies) == 0 then count_of(fallen_allies) else count_of(fallen_allies, it.is_lost)
    better: lower
    help: Attackers who are dead at the end
  SIDE_knocked_out:
    at_end: self.death_saves and (self.health == 0 or self.dropped)
    each_unit: true
    better: lower
    help: Units with death saves that are ever at 0 hit points

sentence:
  - when: any_of(attackers, it.death_saves)
    say: >-
      The party wins {attacker_win} of the time, in {duration} rounds on average. Someone drops in {anyone_drops}
      of fights, and someone dies in {anyone_dies}.

words:
  hit: A d20 plus the attack bonus must reach the armor class. A 1 always misses and a 20 always hits.
  crit: A 20 on the die is a critical hit, which rolls the damage dice twice.
  damage: The weapon's dice plus the bonus, and at least 0. Immunity cancels it, resistance halves it and vulnerability doubles it.
  schedule: Each unit takes one turn a round, in listed order or by initiative, and makes all its attacks in it.
  prone: Melee attacks on it have advantage and ranged ones disadvantage, until it gets up as its turn starts.
  frightened: It attacks with disadvantage.
  restrained: Its attacks and Dexterity saves have disadvantage, and attacks on it have advantage.
  poisoned: It attacks with disadvantage.
  blinded: It attacks with disadvantage, and attacks on it have advantage.
  stunned: It loses its turns and fails Strength and Dexterity saves, and attacks on it have advantage.
  paralyzed: As stunned, and a melee hit on it is critical.
  lit: After a guiding bolt, the next attack on it has advantage.
  legendary_attack: After an enemy's turn, it may spend legendary actions on an attack, a power or a cantrip, whichever deals most for its cost.
  legendary_power:
  legendary_cantrip:
  rage: A barbarian rages as a bonus action.
  second_wind: Once, a fighter regains d10 plus its level as a bonus action. By habit it does so at half its hit points.
  healing_word: As a bonus action, a caster raises a dying ally.
  heal: A unit with heals spends one on its weakest ally, if that is down to a quarter of its hit points.
  blast: A unit with area uses rolls its area dice once against several enemies, each of which saves for half.
  area_spell:
  breath: The same as a blast, but once used it comes back by chance each turn.
  area_breath:
  lay_on_hands: Once, a paladin raises a dying ally with five hit points for each of its levels.
  cure_wounds: As its action, a caster raises a dying ally.
  opening: On its first turn, a monster makes its opening attacks, such as a charge.
  use: A monster uses a power that is ready, such as a breath.
  bless: A caster blesses three allies, who add a d4 to attacks and saves while it concentrates.
  cast: A caster spends a slot on a spell, or casts a cantrip. Of its powers, spells and attacks, the habit takes whatever would deal one target most.
  cast_innate: A monster casts an innate spell, which needs no slot.
  attack_with: A unit makes all the attacks of one routine, such as a bite and two claws.
  wait:
  death_save: A dying unit rolls a d20 as its turn starts. Three rolls of 10 or more make it stable, and three below kill it.
  regenerate: A unit with regeneration regains that much as its turn starts, unless it took damage that stops this.
  spirit_guardians: While the spell lasts, an enemy near the front saves against its damage as its turn starts.
  action_surge: A fighter takes one more action after its own.
  cling_on: A unit that is relentless, or has undead fortitude, may drop to 1 hit point in place of 0.
  burst: A monster that bursts as it dies harms the enemies near it.
report: [anyone_drops, anyone_dies, all_drop, SIDE_hit_chance, SIDE_crit_chance, SIDE_damage_per_attack, SIDE_attacks_to_kill]
assumptions:
  - There is no map, so everyone can reach everyone. The attackers go first unless initiative is rolled.
  - The built-in monsters, spells and classes are adapted from the SRD 5.1, by Wizards of the Coast, under CC BY 4.0.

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
  - name: A save halves a breath of 22, and resistance halves what is left
    attacker: {attacks: 1, powers: [{name: Breath, save: dex, dc: 11, save_dice: 22, save_type: fire}]}
    defender: {resistances: [fire]}
    rules: {rounds: 1}
    expect: {defender_damage_taken: 8}
  - name: Sure paralysis makes the second attack a critical hit, unless both dice show 1
    attacker:
      - {health: 9, armor_class: 9, weapons: [{name: Touch, attack_bonus: 99, condition: paralyzed}, {name: Bite, attack_bonus: 99, dice: 10}]}
    rules: {rounds: 1}
    expect: {defender_damage_taken: 19.4525}    # 0.95 × 0.9975 × 20 + 0.05 × 10
