name: Refresh starts the count again
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {lasts: 3, words: burning, triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: {give_target: burn}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 4}
# log: is burning for 3 turns
# log: is no longer burning
# not in the log: sets
---
name: Refresh never shortens
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {lasts: 4, triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: {give_target: {burn: if fight.round == 1 then 4 else 1}}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 4}
---
name: Extend adds the turns
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {lasts: 3, stacks: extend, triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: {give_target: burn}}}
attacker: {n: 2}
defender: {}
rules: {rounds: 9}
expect: {defender_damage_taken: 6}
---
name: Keep takes no second
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {lasts: 3, stacks: keep, triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: {give_target: burn}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 3}
---
name: Add stacks up to the most
ruleset:
  extends: ../brawl.yaml
  conditions:
    poison: {stacks: add, max_stacks: 5, triggers: {turn_start: {harm_self: stacks}}}
  actions: {cast: {uses: self.n, steps: {give_target: {poison: 3}}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 23}
---
name: A condition with no stacks left is gone
ruleset:
  extends: ../brawl.yaml
  conditions:
    poison: {stacks: add, triggers: {turn_start: [{harm_self: stacks}, {set: {stacks: stacks - 1}}]}}
  actions: {cast: {uses: self.n, steps: {give_target: {poison: 3}}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 17}
# log: has poison (5 stacks)
---
name: Separate stacks each have their own count and values
ruleset:
  extends: ../brawl.yaml
  conditions:
    bleed: {lasts: 3, stacks: separate, values: {power: 1}, triggers: {turn_start: {harm_self: power}}}
  actions: {cast: {uses: self.n, steps: {give_target: {bleed: {power: 10 * fight.round}}}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 90}
---
name: Separate stacks have a most
ruleset:
  extends: ../brawl.yaml
  conditions:
    bleed: {lasts: 3, stacks: separate, max_stacks: 1, triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: {give_target: bleed}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 3}
---
name: Changes are added before they are multiplied
ruleset:
  extends: ../brawl.yaml
  conditions:
    rage: {lasts: 2, changes: {attack: +2}}
    haste: {lasts: 1, multiply: {attack: +50%}}
  actions: {cast: {uses: self.n, steps: {give_self: [rage, haste]}}}
attacker: {n: 1, attack: 4}
defender: {}
rules: {rounds: 5}
expect: {defender_damage_taken: 23}
---
name: A change may rest on the stacks
ruleset:
  extends: ../brawl.yaml
  conditions:
    strength: {stacks: add, changes: {attack: stacks}}
  actions: {cast: {uses: self.n, steps: {give_self: {strength: 2}}}}
attacker: {n: 2, attack: 1}
defender: {}
expect: {defender_damage_taken: 15}
---
name: A stunned unit loses its turns
ruleset:
  extends: ../brawl.yaml
  conditions:
    stun: {lasts: 2, skips_turns: true}
  actions: {cast: {uses: self.n, steps: {give_target: stun}}}
attacker: {n: 1}
defender: {attack: 1}
expect: {attacker_damage_taken: 3}
# log: loses its turn
---
name: A condition counts the event that it names
ruleset:
  extends: ../brawl.yaml
  conditions:
    ward: {lasts: 2, counts: damaged, triggers: {before_damage: {set: {amount: 1}}}}
  actions: {cast: {uses: self.n, steps: {give_self: ward}}}
attacker: {n: 1}
defender: {attack: 10}
expect: {attacker_damage_taken: 32}
---
name: Gained and lost are events
ruleset:
  extends: ../brawl.yaml
  conditions:
    mark: {lasts: 1, triggers: {gained: {harm_self: 1}, lost: {harm_self: 10}}}
  actions: {cast: {uses: self.n, steps: {give_target: mark}}}
attacker: {n: 2}
defender: {}
expect: {defender_damage_taken: 22}
---
name: Clearing ends it
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {triggers: {turn_start: {harm_self: 1}}}
    rot: {triggers: {turn_start: {harm_self: 10}}}
  actions: {cast: {uses: self.n, steps: [{give_target: [burn, rot]}]}}
  triggers: {cure: {event: turn_end, steps: [{clear_self: rot}, {when: fight.round == 4, clear_self: all}]}}
attacker: {n: 1}
defender: {}
expect: {defender_damage_taken: 14}
---
name: Another unit may clear it
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: {clear_target: burn, when: fight.round == 3}}}
attacker: {n: 3}
defender: {status: [burn]}
expect: {defender_damage_taken: 2}
---
name: The source is whoever gave it
ruleset:
  extends: ../brawl.yaml
  conditions:
    leech: {lasts: 2, triggers: {round_end: [{harm_self: 3}, {for: source, do: {heal_target: 3}}]}}
  actions: {cast: {uses: self.n, steps: {give_target: leech}}}
attacker: [{}, {n: 1, status: {health: 50}}]
defender: {}
expect: {defender_damage_taken: 6, attacker_health_left: 156}
---
name: A midway condition has its turns left
ruleset:
  extends: ../brawl.yaml
  conditions:
    burn: {lasts: 3, triggers: {turn_start: {harm_self: 1}}}
  actions: {cast: {uses: self.n, steps: []}}
attacker: {}
defender: [{status: {burn: 2}}, {status: [burn]}]
expect: {defender_damage_taken: 5}
---
name: Midway stacks are each counted
ruleset:
  extends: ../brawl.yaml
  conditions:
    bleed: {lasts: 3, stacks: separate, values: {power: 1}, triggers: {turn_start: {harm_self: power}}}
  actions: {cast: {uses: self.n, steps: []}}
attacker: {}
defender: {status: {bleed: {stacks: 2, lasts: 2, power: 5}}}
expect: {defender_damage_taken: 20}
---
name: A fight starts midway
ruleset:
  extends: ../brawl.yaml
  status: {rage: 0}
  damage: self.rage
attacker: {status: {rage: 2}}
defender: {status: {health: 5}}
expect: {attacker_win: 1, duration: 3}
---
name: Health may start below its maximum
ruleset:
  extends: ../brawl.yaml
  status: {health: self.health / 2}
  triggers: {mend: {event: turn_end, steps: {heal_self: 20}}}
attacker: {}
defender: {}
rules: {rounds: 2}
expect: {attacker_health_left: 90}
---
name: A timed condition counts its ticks
ruleset:
  extends: ../brawl.yaml
  conditions: {burn: {lasts: 3, every: 2, triggers: {tick: {harm_self: 4}}}}
  actions: {cast: {uses: self.n, steps: {give_target: burn}}}
  schedule: {policy: timed, interval: 1, limit: 20}
attacker: {n: 1}
defender: {}
expect: {defender_damage_taken: 12}
---
name: An effect may give a condition
ruleset:
  extends: ../brawl.yaml
  conditions: {burn: {lasts: 1, triggers: {turn_start: {harm_self: 1}}}}
  hit: 50%
  effects: {when: hit and self.is_attacker, give_target: burn}
attacker: {}
defender: {}
expect: {defender_damage_taken: 2.5, attacker_hit_chance: 50%}
