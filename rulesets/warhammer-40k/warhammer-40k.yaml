name: warhammer-40k
title: Warhammer 40,000
summary: Warhammer 40,000, 10th edition, one unit's attacks on another
example: {attacker: name=Gunner count=3, defender: name=Veteran count=5 health=2, for_checks: false}

records:
  weapon:
    fields:
      melee:              {type: flag, default: false, help: "It is used in melee, and not in shooting"}
      attacks:            {type: dice, default: 1, help: For each model}
      skill:              {type: whole, min: 2, max: 6, default: 4, names: &rolls {2+: 2, 3+: 3, 4+: 4, 5+: 5, 6+: 6}, help: Ballistic or weapon skill}
      strength:           {type: whole, min: 1, default: 4}
      ap:                 {type: whole, default: 0, help: Armour penetration; its sign is ignored}
      damage:             {type: dice, default: 1}
      sustained_hits:     {type: dice, default: 0, help: Extra hits for a critical hit}
      lethal_hits:        {type: flag, default: false, help: A critical hit wounds with no roll}
      devastating_wounds: {type: flag, default: false, help: "A critical wound comes last, and allows no save"}
      anti:               {type: whole, min: 2, max: 6, default: 6, names: *rolls, help: The least face that is a critical wound against anti_keyword}
      anti_keyword:       {type: word, default: any, help: The keyword that anti needs}
      blast:              {type: flag, default: false, help: One more attack for every five models}
      rapid_fire:         {type: dice, default: 0, help: More attacks at half range}
      melta:              {type: whole, min: 0, default: 0, help: More damage at half range}
      torrent:            {type: flag, default: false, help: It always hits}
      twin_linked:        {type: flag, default: false, help: It rerolls failed wound rolls}
      heavy:              {type: flag, default: false, help: +1 to hit when stationary}
      lance:              {type: flag, default: false, help: +1 to wound after a charge}
      ignores_cover:      {type: flag, default: false}

stats:
  weapons:
    list_of: weapon
    example: [[{name: Gatling gun, attacks: 6, skill: 3, strength: 6, ap: -1, damage: 2}], []]
    help: What each model uses; a defender's are ignored
  health:           {type: whole, min: 1, default: 1, role: health, aliases: [wounds], example: [1, 5], help: The wounds that each model has left}
  toughness:        {type: whole, min: 1, default: 4, role: defence, example: [4, 5]}
  save:             {type: whole, min: 2, max: 7, default: 7, names: *rolls, example: [7, 3], help: The armour save; 7 is none}
  invulnerable:     {type: whole, min: 2, max: 7, default: 7, names: *rolls, help: A save that nothing modifies; 7 is none}
  feel_no_pain:     {type: whole, min: 2, max: 7, default: 7, names: *rolls, help: The roll that ignores a point of damage; 7 is none}
  damage_reduction: {type: whole, min: 0, default: 0, help: It is taken off each attack's damage}
  halves_damage:    {type: flag, default: false}
  leader:           {type: flag, default: false, help: "An attached character, who is struck last"}
  wounded:          {type: flag, default: false, help: "It lost wounds earlier, so it is struck first"}
  keywords:         {list_of: word, help: "Words for anti, such as infantry or vehicle"}

rules:
  phase:            {options: [shooting, melee], default: shooting}
  half_range:       {type: flag, default: false, help: The target is within half the range of every weapon}
  stationary:       {type: flag, default: false}
  charged:          {type: flag, default: false}
  cover:            {type: flag, default: false, help: Every defending model has cover}
  hit_modifier:     {type: whole, default: 0, help: "The sum of all other modifiers, such as -1 for Stealth"}
  wound_modifier:   {type: whole, default: 0}
  reroll_hits:      {options: &rerolls [none, ones, failures], default: none}
  reroll_wounds:    {options: *rerolls, default: none}
  critical_hits_on: {type: whole, min: 2, max: 6, default: 6}

status:
  # These two are fixed before any die is rolled.
  unit_toughness:
    of: side
    default: max_of(allies, if it.leader and any_of(allies, not it.leader) then 0 else it.toughness)
  unit_size: {of: side, default: count_of(allies)}
  held_back: {of: fight, list_of: weapon, quiet: true, help: Devastating wounds that wait for the other attacks}

let:
  models_in_entry: count_of(allies, it.entry == self.entry)
  leads_its_entry: not any_of(allies_ahead, it.entry == self.entry)
  place_in_queue: 2 * count(self.leader) + count(not self.wounded)

  attacks_of(weapon): >
    weapon.attacks + (if rules.half_range then weapon.rapid_fire else 0)
    + (if weapon.blast then floor(enemy.unit_size / 5) else 0)

  # Hit rolls and wound rolls are judged alike.
  judged(face, needs, modifier, critical): >
    if face >= critical then "critical"
    else if face > 1 and face + clamp(modifier, -1, 1) >= needs then "success" else "failure"
  rerolled(face, needs, modifier, critical, again): >
    if (again == "ones" and face == 1) or (again == "failures" and judged(face, needs, modifier, critical) == "failure")
    then judged(d6, needs, modifier, critical) else judged(face, needs, modifier, critical)

  hit_roll(weapon): >
    if weapon.torrent then "success"
    else rerolled(d6, weapon.skill, rules.hit_modifier + count(weapon.heavy and rules.stationary), rules.critical_hits_on, rules.reroll_hits)
  to_wound(strength, toughness): >
    if strength >= 2 * toughness then 2 else if strength > toughness then 3 else if strength == toughness then 4
    else if 2 * strength > toughness then 5 else 6
  anti_applies(weapon): weapon.anti_keyword == "any" or any_of(any_enemies, weapon.anti_keyword in it.keywords)
  wound_roll(weapon): >
    rerolled(d6, to_wound(weapon.strength, enemy.unit_toughness), rules.wound_modifier + count(weapon.lance and rules.charged),
             if anti_applies(weapon) then weapon.anti else 6, if weapon.twin_linked then "failures" else rules.reroll_wounds)

  has_cover(weapon): rules.cover and not weapon.melee and not weapon.ignores_cover and not (target.save <= 3 and weapon.ap == 0)
  saves(face, weapon): face > 1 and (face >= target.invulnerable or face - abs(weapon.ap) + count(has_cover(weapon)) >= target.save)
  points_of(roll, weapon): >
    max(1, (if target.halves_damage then ceil(roll / 2) else roll) + (if rules.half_range then weapon.melta else 0) - target.damage_reduction)
  felt(points): if target.feel_no_pain == 7 then points else repeat(points, d6 < target.feel_no_pain)
  damage_of(weapon): min(target.health, felt(points_of(weapon.damage, weapon)))

procedures:
  make_an_attack(weapon):
    - let: {roll_to_hit: hit_roll(weapon)}
    - {when: roll_to_hit == "failure", say: "misses with {weapon}", stop: true}
    - {if: roll_to_hit == "critical", then: {say: "scores a critical hit with {weapon}"}, else: {say: "hits with {weapon}"}}
    - if: roll_to_hit == "critical" and weapon.lethal_hits
      then: {run: allocate(weapon)}
      else: {run: roll_to_wound(weapon)}
    - {when: roll_to_hit == "critical", repeat: weapon.sustained_hits, do: {run: roll_to_wound(weapon)}}
  roll_to_wound(weapon):
    - let: {roll_to_wound: wound_roll(weapon)}
    - if: roll_to_wound == "critical" and weapon.devastating_wounds
      then: [{fight.held_back: fight.held_back + weapon}, {say: "scores a devastating wound with {weapon}"}]
      else: {if: roll_to_wound == "failure", then: {say: fails to wound}, else: {run: allocate(weapon)}}
  allocate(weapon):
    - say: wounds with {weapon}
    - for: &first_in_the_queue {side: enemies, least: target.place_in_queue}
      do:
        if: saves(d6, weapon)
        then: {say: "is stopped by the save of {target}"}
        else: {harm_target: damage_of(weapon)}

schedule:
  limit: 1
  round:
    - as: {side: attackers, where: target.leads_its_entry}
      do:
        for: {weapon: self.weapons}
        do:
          when: weapon.melee == (rules.phase == melee)
          repeat: repeat(models_in_entry, attacks_of(weapon))
          do: {run: make_an_attack(weapon)}
    - while: count_of(fight.held_back) > 0
      do:
        - let: {weapon: first_of(fight.held_back)}
        - fight.held_back: fight.held_back - weapon
        - {for: *first_in_the_queue, do: {harm_target: damage_of(weapon)}}

metrics:
  models_slain: {at_end: count_of(fallen_enemies), better: higher, unit: models, help: Leaders included}
  wounds_lost:
    at_end: sum_of(any_enemies, it.starting_health - it.health)
    better: higher
    unit: wounds
    histogram: true
    help: Ignored and left-over damage is not counted
  unit_destroyed: {at_end: count_of(enemies) == 0, better: higher, help: Every defending model dies}
headline: models_slain
sentence: "{models_slain} models are slain on average, and {wounds_lost} wounds are lost. The unit is destroyed {unit_destroyed} of the time."
report: [models_slain, models_slain_p10, models_slain_p50, models_slain_p90, wounds_lost, wounds_lost_p10, wounds_lost_p50, wounds_lost_p90, unit_destroyed]
outcomes: {attacker_win: The unit is destroyed, unfinished: The unit survives}
warnings:
  - when: self.is_attacker and self.place == 1 and not any_of(allies, any_of(it.weapons, it.melee == (rules.phase == melee)))
    say: "no model has a weapon for the {rules.phase} phase"
    first: true

words:
  hit: A d6 must reach the weapon's skill, and a second d6 must then wound, by strength against toughness.
  crit: A 6 is critical, which sets off Sustained Hits, Lethal Hits and Devastating Wounds.
  damage: The first model in the queue takes its save and then the weapon's damage, none of which spills over.
  schedule: The attacking unit uses each of its weapons once, and the defending unit does not strike back.
assumptions:
  - Hurt models are struck first and leaders last, and the weapons are used in listed order.
  - Precision, Hazardous, Indirect Fire, other mortal wounds, and rerolls of saves and damage are not modelled.

checks:
  - name: One shot hits on 3, wounds on 4 and passes a save of 4 one time in six
    attacker: {weapons: [{skill: 3, strength: 4}]}
    defender: {health: 1, toughness: 4, save: 4}
    expect: {models_slain: 0.1666667}
  - name: Damage does not spill, so two torrent hits that wound on 2 slay at most two
    attacker: {weapons: [{attacks: 2, torrent: true, strength: 8, damage: 3}]}
    defender: {count: 5, health: 1, toughness: 4, save: 7}
    expect: {models_slain: 1.6666667, wounds_lost: 1.6666667}
