name: osrs
title: Old School RuneScape
summary: Old School RuneScape, plain melee with no prayers or special attacks
example: {attacker: name=Player, defender: name=Demon}

stats:
  health:         {type: whole, min: 1, role: health, example: [70, 85], aliases: hitpoints, help: Hitpoints}
  speed:          {type: whole, min: 1, unit: ticks, example: 4, help: Ticks of 0.6 s between attacks}
  attack_level:   {type: whole, min: 0, role: attack, example: [70, 78], help: Raises the attack roll}
  strength_level: {type: whole, min: 0, example: [70, 78], help: Raises the max hit}
  defence_level:  {type: whole, min: 0, role: defence, example: [60, 65], help: Raises the defence roll}
  attack_bonus:   {type: whole, default: 0, example: [67, 40], help: From gear in the style that is used}
  strength_bonus: {type: whole, default: 0, example: [66, 30], help: From gear}
  defence_bonus:  {type: whole, default: 0, example: [40, 20], help: From gear against the foe's style}
  stance:
    options: [accurate, aggressive, defensive, controlled]
    default: controlled
    example: [aggressive, controlled]
    help: Which levels get a boost
  player: {type: flag, default: false, example: [true, false], help: Only a player has a stance and never hits a 0}

tables:
  attack_boost:   {accurate: 3, controlled: 1, else: 0}
  strength_boost: {aggressive: 3, controlled: 1, else: 0}
  defence_boost:  {defensive: 3, controlled: 1, else: 0}

let:
  style: if self.player then self.stance else "controlled"
  attack_roll: (self.attack_level + 8 + attack_boost(style)) * (self.attack_bonus + 64)
  defence_roll: (self.defence_level + 8 + defence_boost(style)) * (self.defence_bonus + 64)
  strength: self.strength_level + 8 + strength_boost(style)
  max_hit: max(0, floor((strength * (self.strength_bonus + 64) + 320) / 640))
  # A negative roll is eased by 2. Two negative rolls change places, as positive ones.
  a: if attack_roll < 0 then min(0, attack_roll + 2) else attack_roll
  d: if target.defence_roll < 0 then min(0, target.defence_roll + 2) else target.defence_roll
  ours: if a < 0 then -d else a
  theirs: if a < 0 then -a else d

hit: >-
  if a < 0 and d >= 0 then 0
  else if a >= 0 and d < 0 then 1 - 1 / ((1 - d) * (a + 1))
  else if ours > theirs then 1 - (theirs + 2) / (2 * (ours + 1))
  else ours / (2 * (theirs + 1))
damage: max(uniform_whole(0, max_hit), if self.player then min(1, max_hit) else 0)
schedule: {policy: timed, interval: 0.6 * self.speed}

words:
  hit: An attack roll from level and gear is set against a defence roll from the same.
  damage: Any whole number from 0 to the max hit, but a player's 0 counts as 1.
metrics:
  SIDE_max_hit: {formula: max_hit, better: higher, unit: health, help: The most that one hit deals}
  SIDE_damage_per_second: {formula: self_damage_per_attack / (0.6 * self.speed), better: higher, unit: health, help: Misses included}
headline: attacker_time_to_kill
report: [SIDE_time_to_kill, SIDE_damage_per_second, SIDE_hit_chance, SIDE_max_hit, SIDE_attacks_to_kill]
warnings:
  - when: not self.player and self.stance != "controlled"
    say: "its stance is not used, because only a player has one; add player: true"
assumptions: ["Prayers, potions, food, special attacks and regeneration are not modelled."]

checks:
  - name: The OSRS Wiki's DPS calculator gives 29.10%
    attacker: {attack_level: 99, attack_bonus: 0, stance: accurate, player: true}
    defender: {defence_level: 135, defence_bonus: 20, player: false}
    expect: {attacker_hit_chance: 29.10%}
    tolerance: 0.00005
