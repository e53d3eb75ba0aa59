name: dnd5e
summary: Dungeons & Dragons weapon attacks, by the 5th edition SRD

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

tables:
  attack_die: {normal: d20, advantage: highest(2d20), disadvantage: lowest(2d20)}

let:
  die: attack_die(self.roll)    # rolled once an attack, so hit and crit see the same number

hit: die > 1 and (die == 20 or die + self.attack_bonus >= target.armor_class)
crit: die == 20
damage: max(0, self.damage_dice + (if crit then self.damage_dice else 0) + self.damage_bonus)
schedule: {policy: rounds, attacks: self.attacks}

words:
  hit: A d20 plus the attack bonus must reach the armor class. A 1 always misses and a 20 always hits.
  crit: A 20 on the die is a critical hit, which rolls the damage dice twice.
  damage: The weapon's dice plus the bonus, and at least 0.
  schedule: In a round the attacker makes all its attacks, and then the defender.
report: [SIDE_hit_chance, SIDE_crit_chance, SIDE_damage_per_attack, SIDE_attacks_to_kill]
assumptions: ["The attacker has the initiative. Spells, resistances and death saves are not modelled."]

checks:
  - name: Ten faces of twenty reach 16 with +5
    attacker: {attack_bonus: 5}
    defender: {armor_class: 16}
    expect: {attacker_hit_chance: 50%, attacker_crit_chance: 5%}
  - name: Advantage misses only when both dice do
    attacker: {attack_bonus: 5, roll: advantage}
    defender: {armor_class: 16}
    expect: {attacker_hit_chance: 75%, attacker_crit_chance: 9.75%}
