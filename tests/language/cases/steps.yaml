name: A named roll is made once
ruleset:
  extends: ../one-turn.yaml
  steps: [{let: {x: d6}}, {harm_target: x * x}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 15.166666667}
---
name: A roll that the file names is made anew in each step
ruleset:
  extends: ../one-turn.yaml
  let: {die: d2}
  steps: [{let: {first: die}}, {harm_target: first * die + die * die}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 4.75}
---
name: Each step sees the last
ruleset:
  extends: ../one-turn.yaml
  steps: [{let: {x: 1}}, {set: {x: x + 2}}, {set: {x: x * 5}}, {harm_target: x}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 15}
# explained: (x) x × 5 = 15, where x is 3
# described: 2. Add 2 to x.
---
name: A name that is set in a loop keeps its value
ruleset:
  extends: ../one-turn.yaml
  steps: [{let: {x: 0}}, {repeat: 3, do: {set: {x: x + d2}}}, {harm_target: x}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 4.5}
---
name: Healing stops at the health stat
ruleset:
  extends: ../one-turn.yaml
  steps: [{harm_self: 7}, {heal_self: 3}, {harm_target: 5}, {heal_target: 9}]
attacker: {}
defender: {}
expect: {attacker_health_left: 96, defender_health_left: 100}
---
name: Harm is seen at once by the next step
ruleset:
  extends: ../one-turn.yaml
  steps: [{harm_target: 40}, {harm_target: target.health / 2}]
attacker: {}
defender: {}
expect: {defender_health_left: 30}
---
name: A bound holds a status
ruleset:
  extends: ../one-turn.yaml
  status: {rage: {type: whole, max: 3, default: 0}}
  steps: [{self.rage: 9}, {harm_target: self.rage}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 3}
# log: sets its rage to 3
---
name: A quiet status is not told
ruleset:
  extends: ../one-turn.yaml
  status: {acted: {type: flag, quiet: true}}
  steps: [{self.acted: true}, {harm_target: count(self.acted)}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 1}
# not in the log: acted
---
name: A status of a stat changes the stat
ruleset:
  extends: ../one-turn.yaml
  status: {attack: self.attack}
  steps: [{self.attack: self.attack + 3}, attack]
attacker: {}
defender: {}
expect: {defender_damage_taken: 5}
---
name: A side and the fight have statuses
ruleset:
  extends: ../one-turn.yaml
  status: {loot: {of: side, default: 0}, turns: {of: fight, default: 0}}
  steps: [{side.loot: side.loot + 1}, {enemy.loot: enemy.loot + 10}, {fight.turns: fight.turns + 100}]
  metrics: {SIDE_loot: {at_end: side.loot + fight.turns}}
attacker: {count: 3}
defender: {}
expect: {attacker_loot: 303, defender_loot: 330}
---
name: A named unit has its status set
ruleset:
  extends: ../one-turn.yaml
  status: {mark: 0}
  steps: [{let: {weak: "least(enemies, it.health)"}}, {weak.mark: 7}]
  metrics: {marks: {at_end: "sum_of(enemies, it.mark * it.place)"}}
attacker: {}
defender: [{health: 9}, {health: 3}, {health: 5}]
expect: {marks: 14}
---
name: If takes one branch
ruleset:
  extends: ../one-turn.yaml
  steps: {if: chance(25%), then: {harm_target: 8}, else: {harm_target: 4}}
attacker: {}
defender: {}
expect: {defender_damage_taken: 5}
# described: 1. If a chance of 25% comes up: harm the target for 8.
# described: 2. Otherwise: harm the target for 4.
---
name: When guards every key of its step
ruleset:
  extends: ../one-turn.yaml
  steps: {when: chance(50%), harm_target: 2, harm_self: 4}
attacker: {}
defender: {}
expect: {defender_damage_taken: 1, attacker_damage_taken: 2}
---
name: Repeat may roll its count
ruleset:
  extends: ../one-turn.yaml
  steps: {repeat: d4, do: {harm_target: d6}}
attacker: {}
defender: {}
expect: {defender_damage_taken: 8.75}
---
name: While stops at its most
ruleset:
  extends: ../one-turn.yaml
  steps: {while: chance(50%), at_most: 3, do: {harm_target: 8}}
attacker: {}
defender: {}
expect: {defender_damage_taken: 7}
---
name: While sees what its steps did
ruleset:
  extends: ../one-turn.yaml
  steps: {while: target.health > 10, do: {harm_target: 7}}
attacker: {}
defender: {}
expect: {defender_health_left: 9}
---
name: For goes over a list
ruleset:
  extends: ../one-turn.yaml
  steps: {for_each: {x: self.numbers}, do: {harm_target: x * x}}
attacker: {numbers: [1, 2, 3]}
defender: {}
expect: {defender_damage_taken: 14}
---
name: For goes over a group
ruleset:
  extends: ../one-turn.yaml
  steps: {for: enemies, do: {harm_target: target.place}}
attacker: {}
defender: {count: 3}
expect: {defender_damage_taken: 6}
---
name: For keeps those that meet its where
ruleset:
  extends: ../one-turn.yaml
  steps: {for: {where: target.n > 0}, do: {harm_target: target.n}}
attacker: {}
defender: [{n: 3}, {}, {n: 4}]
expect: {defender_damage_taken: 7}
---
name: For picks at random
ruleset:
  extends: ../one-turn.yaml
  steps: {for: {pick: random, count: 2}, do: {harm_target: target.n}}
attacker: {}
defender: [{n: 1}, {n: 2}, {n: 6}]
expect: {defender_damage_taken: 6}
---
name: As makes each unit self
ruleset:
  extends: ../one-turn.yaml
  steps: {as: enemies, do: {harm_self: self.n}}
attacker: {}
defender: [{n: 1}, {n: 4}]
expect: {defender_damage_taken: 5}
---
name: As target swaps the two
ruleset:
  extends: ../one-turn.yaml
  steps: {as: target, do: {harm_target: self.n}}
attacker: {}
defender: {n: 6}
expect: {attacker_damage_taken: 6}
---
name: At once, the other side is seen as it was
ruleset:
  extends: ../one-turn.yaml
  steps: {at_once: [{harm_target: self.health}, {as: target, do: {harm_target: self.health}}]}
attacker: {}
defender: {}
expect: {draw: 1}
---
name: A procedure takes arguments
ruleset:
  extends: ../one-turn.yaml
  procedures: {"zap(a, b)": [{harm_target: a * b}]}
  steps: [{run: "zap(2, 3)"}, {run: "zap(d2, 10)"}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 21}
---
name: Stop leaves only the procedure
ruleset:
  extends: ../one-turn.yaml
  procedures: {half: [{harm_target: 1}, stop, {harm_target: 10}]}
  steps: [{run: half}, {harm_target: 2}, stop, {harm_target: 20}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 3}
---
name: Stop leaves its loops
ruleset:
  extends: ../one-turn.yaml
  steps: {repeat: 3, do: {for: enemies, do: [{harm_target: 1}, {if: target.health < 99, then: stop}]}}
attacker: {}
defender: {count: 2}
expect: {defender_damage_taken: 3}
---
name: An attack leaves its results
ruleset:
  extends: ../one-turn.yaml
  hit: 50%
  steps: [attack, {when: hit, harm_self: damage + 1}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 1, attacker_damage_taken: 1.5}
---
name: An attack may have parts of its own
ruleset:
  extends: ../one-turn.yaml
  steps: [{let: {bonus: d2}}, {attack: {crit: 50%, damage: if crit then 2 * bonus else bonus}}, attack]
attacker: {}
defender: {}
expect: {defender_damage_taken: 4.25}
---
name: A raised event sets its triggers off
ruleset:
  extends: ../one-turn.yaml
  triggers: {echo: {event: shout, steps: {for: other, do: {harm_target: 4}}}}
  steps: [{raise: shout}, {raise: shout}]
attacker: {}
defender: {}
expect: {defender_damage_taken: 8}
---
name: End decides the fight
ruleset:
  extends: ../one-turn.yaml
  steps: [{if: chance(25%), then: {end: win}}, {if: chance(1 / 3), then: {end: lose}}, {if: chance(50%), then: {end: draw}}]
attacker: {}
defender: {}
expect: {attacker_win: 25%, defender_win: 25%, draw: 25%, unfinished: 25%}
---
name: Say tells the log
ruleset:
  extends: ../one-turn.yaml
  steps: [{say: "counts {self.numbers} at {target}"}, {say: "{{Night}} falls"}]
attacker: {name: Owl, numbers: [1, 2, 3]}
defender: {name: Mouse}
expect: {unfinished: 1}
# log: Owl counts 1, 2 and 3 at Mouse
# log: {Night} falls
---
name: The habit is the first option that it can take
ruleset:
  extends: ../one-turn.yaml
  steps: {choose: {big: {when: self.n > 0, steps: {harm_target: 9}}, small: [{harm_target: 1}], tiny: []}}
attacker: [{n: 1}, {}]
defender: {}
expect: {defender_damage_taken: 10}
---
name: The habit prefers the greatest
ruleset:
  extends: ../one-turn.yaml
  steps: {choose: {play: {for_each: {x: self.numbers}, prefer: {most: "mod(x, 5)"}, steps: {harm_target: x}}}}
attacker: {numbers: [10, 9, 3]}
defender: {}
expect: {defender_damage_taken: 9}
---
name: A draw is without replacement
ruleset:
  extends: ../one-turn.yaml
  status: {deck: self.numbers, hand: {list_of: whole}}
  steps: [{draw: {from: self.deck, into: self.hand, count: 2}}, {harm_target: product_of(self.hand)}]
attacker: {numbers: [1, 2, 3]}
defender: {}
expect: {defender_damage_taken: 3.666666667}
---
name: An empty deck takes its discards back
ruleset:
  extends: ../one-turn.yaml
  status: {deck: self.numbers, discard: {list_of: whole}}
  steps: {repeat: 4, do: [{draw: {from: self.deck, refill: self.discard, name: card}}, {harm_target: card}, {self.discard: self.discard + card}]}
  metrics: {spread: {at_end: defender.health}}
attacker: {numbers: [1, 2, 3]}
defender: {}
expect: {defender_damage_taken: 8, spread_p1: 91, spread_p99: 93}
---
name: A bag is filled again from a stat
ruleset:
  extends: ../one-turn.yaml
  status: {bag: self.numbers}
  steps: {repeat: 4, do: [{draw: {from: self.bag, refill: self.numbers, name: x}}, {harm_target: x}]}
attacker: {numbers: [1, 5]}
defender: {}
expect: {defender_damage_taken: 12}
---
name: A push moves a unit back, and no further than the end
ruleset:
  extends: ../one-turn.yaml
  steps: [{move_target: 1}, {for: {where: target.n == 2}, do: {move_target: 9}}]
  metrics: {order: {at_end: "sum_of(enemies, it.n * 10 ^ (3 - it.place))"}}
attacker: {}
defender: [{n: 1}, {n: 2}, {n: 3}]
expect: {order: 132}
# log: moves back 1
---
name: A unit moves itself forward
ruleset:
  extends: ../one-turn.yaml
  steps: {when: self.n == 3, move_self: -2}
  metrics: {order: {at_end: "sum_of(allies, it.n * 10 ^ (3 - it.place))"}}
attacker: [{n: 1}, {n: 2}, {n: 3}]
defender: {}
expect: {order: 312}
---
name: Neighbours are the nearest that stand
ruleset:
  extends: ../one-turn.yaml
  steps: {for: {where: target.n == 2}, do: {as: target, do: {for: neighbours, do: {harm_target: target.n}}}}
attacker: {}
defender: [{n: 1}, {n: 2}, {n: 3}, {n: 4}]
expect: {defender_damage_taken: 4}
---
name: A summoned unit comes where it is put
ruleset:
  extends: ../one-turn.yaml
  steps: {summon: {name: Imp, health: 3, n: 7}, before: self, do: {harm_target: 1}}
  metrics: {front: {at_end: "sum_of(allies, if it.place == 1 then it.n * it.health else 0)"}}
attacker: {name: Witch}
defender: {}
expect: {front: 14, attacker_health_left: 102}
# log: Witch summons Imp
---
name: A record is summoned with other stats
ruleset:
  extends: ../one-turn.yaml
  records: {token: {fields: {health: whole, n: whole}, table: {imp: {health: 3, n: 1}}}}
  steps: {when: not self.is_summoned, summon: imp, with: {n: self.n + 1}}
  metrics: {total: {at_end: "sum_of(allies, if it.is_summoned then it.n * it.health else 0)"}}
attacker: {n: 4}
defender: {}
expect: {total: 15}
---
name: A unit summons its like
ruleset:
  extends: ../one-turn.yaml
  steps: {summon: self, with: {health: 5}, after: self}
  metrics: {total: {at_end: "sum_of(allies, it.n)"}}
attacker: {n: 4}
defender: {}
expect: {total: 8, attacker_health_left: 105}
---
name: A benched unit is not struck, and keeps its side up
ruleset:
  extends: ../one-turn.yaml
  bench: self.n > 0
  steps: {for: enemies, do: {harm_target: 100}}
attacker: {}
defender: [{}, {n: 1}]
expect: {unfinished: 1, defender_losses: 1}
---
name: Units change places with the bench
ruleset:
  extends: ../one-turn.yaml
  bench: self.n > 0
  steps: [{let: {old: target}}, {bring_out: enemy_bench}, {bench: old}, {for: enemies, do: {harm_target: target.n}}]
attacker: {}
defender: [{}, {n: 6}]
expect: {defender_damage_taken: 6}
---
name: A bystander acts, and is never struck
ruleset:
  extends: ../one-turn.yaml
  bystander: self.n > 0
attacker: [{n: 1}, {}]
defender: [{n: 1}, {health: 4}]
expect: {attacker_win: 1, defender_damage_taken: 4}
---
name: A round of its own says who acts
ruleset:
  extends: ../brawl.yaml
  schedule: {policy: rounds, limit: 2, start: {for: enemies, do: {harm_target: 1}}, round: [{as: defenders, do: turn}, {as: attackers, do: [act, act]}]}
attacker: {attack: 3}
defender: {attack: 2}
expect: {defender_damage_taken: 13, attacker_damage_taken: 4}
---
name: A volley is one moment
ruleset:
  extends: ../brawl.yaml
  hit: 50%
  schedule: {policy: rounds, limit: 1, round: {volley: act}}
attacker: {health: 1, attack: 1}
defender: {health: 1, attack: 1}
expect: {draw: 25%, attacker_win: 25%}
---
name: Credit counts attacks, and harms nobody
ruleset:
  extends: ../one-turn.yaml
  steps: [{credit: {attacks: 2, damage: 5}}, {end: win}]
attacker: {}
defender: {}
expect: {attacker_attacks_to_win: 3, defender_health_left: 100}
---
name: Act has no turn triggers
ruleset:
  extends: ../brawl.yaml
  triggers: {tired: {event: turn_end, steps: {harm_self: 1}}}
  schedule: {policy: rounds, limit: 1, round: [{as: attackers, do: [turn, act]}]}
attacker: {attack: 3}
defender: {}
expect: {defender_damage_taken: 6, attacker_damage_taken: 1}
---
name: Settle lets the fallen act before the next step
ruleset:
  extends: ../brawl.yaml
  triggers: {burst: {event: fall, steps: {for: enemies, do: {harm_target: 7}}}}
  steps: {if: self.is_attacker, then: [{harm_target: 5}, settle, {harm_self: 100 - self.health}]}
attacker: {}
defender: [{health: 5}, {}]
rules: {rounds: 1}
expect: {attacker_damage_taken: 14}
---
name: What is declared can be read
ruleset:
  extends: ../brawl.yaml
  actions: {guard: {when: self.n > 0, target: self, steps: []}}
  damage: if target.action == guard then 1 else 5
  schedule: {policy: rounds, limit: 1, round: [{declare: everyone}, {as: everyone, do: act}]}
attacker: {}
defender: {n: 1}
expect: {defender_damage_taken: 1}
---
name: An action goes over a list, and each item has its uses
ruleset:
  extends: ../brawl.yaml
  stats: {moves: {list_of: whole}}
  actions: {use: {for_each: {move: self.moves}, uses: 2, prefer: {most: move}, damage: move}}
attacker: {moves: [3, 10, 1]}
defender: {}
expect: {defender_damage_taken: 27}
---
name: A side shares its uses
ruleset:
  extends: ../brawl.yaml
  actions: {bomb: {uses: 3, shared_by: side, damage: 10}}
attacker: {count: 2}
defender: {}
expect: {defender_damage_taken: 30}
---
name: A function takes arguments, and mean does not roll
ruleset:
  extends: ../brawl.yaml
  let: {"twice(x)": 2 * x}
  damage: twice(self.attack) * mean(d6)
attacker: {attack: 1}
defender: {}
expect: {defender_damage_taken: 35}
