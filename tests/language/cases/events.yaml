name: The fight starts once
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: fight_start, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {}
expect: {seen: 1}
---
name: round_start comes once a round
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: round_start, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {}
expect: {seen: 5}
---
name: round_end comes once a round
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: round_end, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {}
expect: {seen: 5}
---
name: turn_start comes at each turn
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: turn_start, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
  schedule: {policy: rounds, attacks: 2, limit: 5}
attacker: {n: 1}
defender: {}
expect: {seen: 10}
---
name: turn_end comes at each turn
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: turn_end, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
  schedule: {policy: rounds, attacks: 2, limit: 5}
attacker: {n: 1}
defender: {}
expect: {seen: 10}
---
name: attacked follows its blows
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: attacked, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
  hit: 20%
attacker: {n: 1}
defender: {}
expect: {seen: 5}
---
name: struck follows its blows
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: struck, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
  hit: 20%
attacker: {n: 1}
defender: {}
expect: {seen: 1}
---
name: missed follows its blows
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: missed, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
  hit: 20%
attacker: {n: 1}
defender: {}
expect: {seen: 4}
---
name: A unit falls once
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: fall, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: [{n: 1, health: 1, count: 2}, {}]
defender: {attack: 1}
expect: {seen: 2}
---
name: A tick comes at each multiple
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: tick, when: self.n > 0, every: 3, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
  schedule: {policy: timed, interval: 1, limit: 10}
attacker: {n: 1}
defender: {}
expect: {seen: 3}
---
name: Rest comes between waves
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: rest, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1, attack: 100}
waves: [[{}], [{}], [{}]]
expect: {seen: 2}
---
name: Before damage, the amount can be changed
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: before_damage, when: self.n > 0, steps: {set: {amount: amount - 3}}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {attack: 5}
expect: {attacker_damage_taken: 10}
---
name: Damage that is cancelled is not taken
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: before_damage, when: self.n > 0, steps: {set: {amount: amount - 9}}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {attack: 5}
expect: {attacker_damage_taken: 0}
---
name: Damaged knows the amount and who dealt it
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: damaged, when: self.n > 0, steps: {fight.seen: fight.seen + amount * other.place}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: [{attack: 5}, {attack: 3}, {}]
expect: {seen: 55}
---
name: Allies hear of a fall
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: ally_falls, when: self.n > 0, steps: {fight.seen: fight.seen + other.place}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: [{health: 1, count: 2}, {n: 1}]
defender: {attack: 1}
expect: {seen: 3}
---
name: Enemies hear of a fall
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: enemy_falls, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1, attack: 1, count: 2}
defender: [{health: 1, count: 2}, {}]
expect: {seen: 4}
---
name: ally_turn_start is not for its own turn
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: ally_turn_start, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: [{n: 1}, {count: 2}]
defender: {}
expect: {seen: 10}
---
name: ally_turn_end is not for its own turn
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: ally_turn_end, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: [{n: 1}, {count: 2}]
defender: {}
expect: {seen: 10}
---
name: enemy_turn_start comes at each enemy turn
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: enemy_turn_start, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {count: 3}
expect: {seen: 15}
---
name: enemy_turn_end comes at each enemy turn
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: enemy_turn_end, when: self.n > 0, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: {n: 1}
defender: {count: 3}
expect: {seen: 15}
---
name: The fallen take only what is for them
ruleset:
  extends: ../brawl.yaml
  status: {seen: {of: fight, default: 0}}
  triggers: {note: {event: turn_start, when: self.n > 0, while_fallen: true, steps: {fight.seen: fight.seen + 1}}}
  metrics: {seen: {at_end: fight.seen}}
attacker: [{n: 1, health: 1}, {}]
defender: {attack: 1}
expect: {seen: 5}
---
name: A summoned unit takes its turns from the next round
ruleset:
  extends: ../brawl.yaml
  triggers: {call: {event: turn_end, uses: self.n, steps: {summon: {health: 1, attack: 3}}}}
attacker: {n: 1}
defender: {}
expect: {defender_damage_taken: 12}
---
name: A unit that falls may leave another
ruleset:
  extends: ../brawl.yaml
  triggers: {hatch: {event: fall, when: self.n > 0, steps: {summon: {health: 4, n: self.n - 1}}}}
attacker: {attack: 2}
defender: {health: 2, n: 2}
expect: {attacker_win: 1, duration: 5}
