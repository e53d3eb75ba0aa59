# What would D&D's skeletons be with Battlegrounds' Reborn, which brings a minion back once with 1 health?
version: 2
ruleset:
  name: dnd5e-with-reborn
  summary: D&D with Battlegrounds' Reborn
  extends: dnd5e
  stats:
    reborn: {type: flag, default: false, help: The first time that it falls it returns with 1 hit point}
  triggers:
    reborn: {event: fall, when: self.reborn, uses: 1, verb: is reborn, effects: {heal_self: 1}}

attacker: fighter level=2, rogue level=2, cleric level=2
defender: {unit: skeleton, count: 6, reborn: true}
rules: {roll_initiative: true}
simulation: {method: simulate, trials: 1000}    # for finer odds, add --trials 100000
