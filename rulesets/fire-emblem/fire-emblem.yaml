name: fire-emblem
title: Fire Emblem
summary: Fire Emblem on the Game Boy Advance, with true hit, criticals and follow-ups
example: {attacker: name=Myrmidon, defender: name=Brigand}

stats:
  health:     {type: whole, min: 1, role: health, example: [22, 20], help: Hit points now}
  attack:     {type: whole, min: 0, role: attack, example: [14, 16], help: Strength and weapon might}
  defence:    {type: whole, min: 0, role: defence, example: [5, 4], help: Or resistance against magic}
  speed:      {type: whole, example: [12, 6], help: Attack speed; a lead of 4 strikes twice}
  hit:        {type: whole, example: [100, 80], help: Hit before the target's avoid}
  avoid:      {type: whole, default: 0, example: [30, 14], help: Taken from the foe's hit}
  crit:       {type: whole, default: 0, example: [12, 2], help: Critical before the target's crit_avoid}
  crit_avoid: {type: whole, default: 0, example: [6, 1], help: Taken from the foe's critical}

rules:
  exchanges: {type: whole, min: 1, default: 1, help: How many times the attacker attacks}

let:
  shown_hit: clamp(self.hit - target.avoid, 0, 100)
  blow: max(0, self.attack - target.defence)

# The mean of two draws, rounded down, is below the shown hit when their sum is below twice that.
hit: uniform_whole(0, 99) + uniform_whole(0, 99) < 2 * shown_hit
crit: clamp(self.crit - target.crit_avoid, 0, 100) / 100
damage: min(127, if crit then 3 * blow else blow)

schedule:
  policy: rounds
  follow_ups: self.speed >= target.speed + 4
  limit: rules.exchanges
  unit: exchanges

words:
  hit: The mean of two draws from 0 to 99 must be below hit minus avoid.
  crit: A hit is critical with a chance of crit minus crit_avoid, in percent.
  damage: Attack minus defence, tripled by a critical, from 0 to 127.
  schedule: In an exchange the attacker strikes, then the defender, then a side that leads in speed by 4.
metrics:
  SIDE_shown_hit: {formula: shown_hit / 100, type: chance, better: higher, help: The hit chance that the game displays}
outcomes: {unfinished: Both survive}
report: [SIDE_shown_hit, SIDE_hit_chance, SIDE_crit_chance, SIDE_health_left]
fair_rules: {exchanges: 100}
assumptions: ["Both units are in range. Skills, brave weapons and weapon wear are not modelled."]

checks:
  - name: A shown 50 lands 50.5% of the time, and a shown 70 lands 82.3%
    attacker: {hit: 50, avoid: 0}
    defender: {hit: 70, avoid: 0}
    expect: {attacker_hit_chance: 50.5%, defender_hit_chance: 82.3%}
