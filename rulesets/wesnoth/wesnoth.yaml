name: wesnoth
title: The Battle for Wesnoth
summary: The Battle for Wesnoth, one attack with drain, slow, first strike and berserk
example: {attacker: name=Spearman, defender: name=Grunt}

stats:
  health:       {type: whole, min: 1, role: health, example: [24, 18], help: Hitpoints now}
  damage:       {type: whole, min: 0, role: attack, example: [7, 9], help: Dealt by one strike}
  strikes:      {type: whole, min: 0, max: 1000, example: [3, 2], help: Strikes in an exchange}
  hit_chance:   {type: fraction, example: [60%, 40%], help: Against the target on its terrain}
  max_health:   {type: whole, min: 1, default: self.health, help: Where drain stops; the health unless given}
  drain:        {type: flag, default: false, help: A hit heals half of the health that it takes}
  slow:         {type: flag, default: false, help: A hit halves the target's damage from then on}
  first_strike: {type: flag, default: false, help: Strikes first even when defending}
  berserk:      {type: flag, default: false, help: The exchange is played up to 30 times}

status:
  slowed: false

hit: self.hit_chance
damage: if self.slowed then ceil(self.damage / 2) else self.damage
effects:
  - when: hit and self.slow
    target.slowed: true
  - when: hit and self.drain
    heal_self: floor(min(damage, target.health) / 2)    # healing stops at max_health

schedule:
  policy: rounds
  attacks: self.strikes
  interleave: true
  initiative: self.first_strike
  limit: if self.berserk or target.berserk then 30 else 1
  unit: exchanges

words:
  hit: Each strike lands with the unit's hit chance.
  damage: A fixed amount, or half of it rounded up once slowed. Drain heals half of what a hit takes.
  schedule: >-
    The sides trade single strikes until both have made all of theirs. The attacker leads unless only the
    defender has first strike. There is one exchange, or up to 30 with berserk.
outcomes: {unfinished: Both survive}
report: [SIDE_health_left, SIDE_damage_taken]
assumptions: ["Damage and hit chance are entered after terrain, resistance and time of day."]

checks:
  - name: It takes all three strikes at 60% to kill
    attacker: {health: 24, damage: 7, strikes: 3, hit_chance: 60%}
    defender: {health: 18, damage: 9, strikes: 2, hit_chance: 40%}
    expect: {attacker_win: 21.6%, unfinished: 78.4%}
  - name: Slowed, two strikes of 9 deal 5 each
    attacker: {health: 24, damage: 1, strikes: 1, hit_chance: 100%, slow: true}
    defender: {damage: 9, strikes: 2, hit_chance: 100%}
    expect: {attacker_health_left: 14}
