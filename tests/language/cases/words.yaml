name: Steps are described in a player's words
ruleset:
  extends: ../one-turn.yaml
  status: {rage: 0, deck: self.numbers}
  let: {double(x): 2 * x, unused: 77}
  conditions: {burn: {lasts: 2, changes: {attack: -1}, triggers: {turn_start: {harm_self: 1}}}}
  steps:
    - self.rage: self.rage + 3
    - draw: {from: self.deck, name: card}
    - {when: not target.burn, give_target: burn, move_self: -1}
    - {for: {side: enemies, where: target.health > 0}, do: {harm_target: double(self.rage) + card}}
attacker: {numbers: [4]}
defender: {}
expect: {defender_damage_taken: 10}
# described: 1. Add 3 to its rage.
# described: 2. Draw one from its deck, and call it card.
# described: 3. If the target lacks burn:
# described: 3.2. Move forward by 1.
# described: For each of the enemies for which the target's health is above 0
# described: It lasts for 2 turns.
# described: It means, given x: 2 × x.
# not described: 77
# explained: (harm) double(its rage) + card = 10, where its rage is 3 and card is 4
---
name: A ruleset's own words are enough
ruleset:
  stats: {health: {default: 100}, attack: {default: 2}}
  let: {force: 3 * self.attack}
  procedures: {swing: {harm_target: force + 1}}
  actions: {smash: {steps: {run: swing}}, tidy: {steps: {harm_self: 55}}}
  schedule: {limit: 1, round: {as: attackers, do: act}}
  refusals: [{when: self.attack > 88, say: "an attack of {self.attack} is too much"}]
  words: {damage: Thrice its attack and 1., schedule: The attackers act once., smash: It smashes., tidy: }
attacker: {}
defender: {}
expect: {defender_damage_taken: 7}
# described: It smashes.
# not described: force
# described: An attack of … is too much.
# not described: 88
# not described: 55
# not described: Take an action
# explained: (harm) 7, where force is 6
---
name: A variant loses only the words that it outdates
ruleset:
  version: 2
  extends: pokemon
  procedures: {leave: {bench: self}}
attacker: blissey level=50 moves=seismic_toss
defender: snorlax level=50 moves=splash
expect: {duration: 5}
# described: As the steps say.
# not described: which clears stat stages
# described: A Pokémon with no such move struggles.
---
name: Words for what the game lacks
ruleset: {extends: ../one-turn.yaml, actions: {smash: {damage: 3}}, words: {smsah: It smashes.}}
attacker: {}
defender: {}
# refused: did you mean 'smash'?
---
name: A game of actions alone needs no plain attack
ruleset:
  stats: {health: {default: 10}, bombs: {default: 0}}
  actions: {bomb: {uses: self.bombs, damage: 3}}
  schedule: {limit: 4}
attacker: {bombs: 2}
defender: {}
expect: {defender_health_left: 4, attacker_health_left: 10}
# log: waits
# not in the log: for 0
---
name: Half a plain attack is a mistake
ruleset: {stats: {health: {default: 10}}, hit: 50%, actions: {bomb: {uses: 1, damage: 3}}}
attacker: {}
defender: {}
# refused: a ruleset needs 'damage' or 'steps'
---
name: A stock schedule cannot replace a round that is the whole attack
ruleset: {extends: warhammer-40k, schedule: simultaneous}
attacker: {}
defender: {}
# refused: would leave out the rules of 'warhammer-40k'
---
name: A stock schedule cannot replace a round that triggers wait on
ruleset: {extends: axis-and-allies-1942, schedule: {policy: timed, interval: 2}}
attacker: infantry
defender: infantry
# refused: would leave out the rules of 'axis-and-allies-1942'
---
name: A schedule of options alone keeps the round
ruleset: {extends: pokemon, schedule: {limit: 2}}
attacker: blissey level=50 moves=seismic_toss
defender: snorlax level=50 moves=splash
expect: {unfinished: 100%, defender_damage_taken: 100}
---
name: A list counts its options
ruleset:
  extends: ../one-turn.yaml
  stats: {gems: {list_of: {options: [ruby, pearl, 2 stars]}}}
  damage: count_of(self.gems, it == ruby) + 10 * count_of(self.gems)
attacker: {gems: [3 ruby, 0 pearl, 2 stars]}
defender: {}
expect: {defender_damage_taken: 43}
---
name: A count cannot pass the limit of a list
ruleset: {extends: ../one-turn.yaml, stats: {gems: {list_of: {options: [ruby]}}}}
attacker: {gems: 99999999999 ruby}
defender: {}
# refused: more items than the limit
---
name: A leading plus sets
ruleset: {extends: ../one-turn.yaml, status: {rage: 5}, steps: [{self.rage: +1}, {harm_target: self.rage}]}
attacker: {}
defender: {}
expect: {defender_damage_taken: 1}
# doubted: to add, write 'self.rage: self.rage + 1'
---
name: A status without its owner
ruleset: {extends: ../one-turn.yaml, status: {energy: 0}, steps: {energy: 3}}
attacker: {}
defender: {}
# refused: as in self.energy
---
name: A status set with an equals sign
ruleset: {extends: ../one-turn.yaml, status: {energy: 0}, steps: [self.energy += 3]}
attacker: {}
defender: {}
# refused: sets a status with a colon
---
name: Damage as a step
ruleset: {extends: ../one-turn.yaml, steps: {damage: 3}}
attacker: {}
defender: {}
# refused: write harm_target
---
name: A loop with steps in place of do
ruleset: {extends: ../one-turn.yaml, steps: {repeat: 2, steps: attack}}
attacker: {}
defender: {}
# refused: under 'do'
---
name: An unknown event lists them all
ruleset: {extends: ../one-turn.yaml, triggers: {rot: {event: death, damage: 1}}}
attacker: {}
defender: {}
# refused: enemy_turn_end, and any that a step raises
---
name: The length of a list
ruleset: {extends: ../one-turn.yaml, damage: len(self.numbers)}
attacker: {}
defender: {}
# refused: did you mean 'count_of'?
---
name: A chance below nothing
ruleset: {extends: ../one-turn.yaml, hit: chance(self.n - 25%)}
attacker: {}
defender: {}
# refused: clamp(x, 0, 1)
