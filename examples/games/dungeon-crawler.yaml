summary: Heroes and monsters in ranks, with bleeding, stuns and death's door
sides: {attacker: Party, defender: Monsters}
records:
  skill:
    fields:
      from: {list_of: whole}
      reach: {list_of: whole}
      accuracy: {type: fraction, default: 90%}
      power: {type: fraction, default: 100%}
      bleed: {default: 0}
      stun: {type: fraction, default: 0}
      push: {default: 0}
      heal: {default: 0}
    table:
      smite: {from: [1, 2], reach: [1, 2]}
      stunning_blow: {from: [1, 2], reach: [1, 2], power: 50%, stun: 100%}
      open_vein: {from: [1, 2, 3], reach: [1, 2], power: 85%, bleed: 2}
      hook: {from: [2, 3, 4], reach: [3, 4], power: 30%, push: -2}
      bolt: {from: [3, 4], reach: [1, 2, 3, 4]}
      grace: {from: [3, 4], heal: 4}
stats:
  health: {type: whole, min: 1, example: [33, 35]}
  weapon: {type: dice, example: [1d7+5, 2d6]}
  speed: {type: whole, default: 0}
  dodge: {type: fraction, default: 0}
  resist: {type: fraction, default: 25%}
  skills: {list_of: skill, example: [[smite, stunning_blow], [open_vein]]}
  hero: {type: flag, default: false, example: [true, false]}
let:
  rank: count_of(allies_ahead) + 1
schedule: {policy: rounds, initiative: self.speed + d8}
conditions:
  bleed: {lasts: 3, stacks: separate, words: bleeding, values: {power: 1}, triggers: {turn_start: {harm_self: power}}}
  stun: {lasts: 1, skips_turns: true, words: stunned, triggers: {lost: {give_self: steady}}}
  steady: {lasts: 2, changes: {resist: +50%}}
actions:
  mend:
    for_each: {skill: self.skills}
    when: skill.heal > 0 and rank in skill.from
    target: {side: allies, where: target.health <= target.starting_health / 2, pick: weakest}
    effects: {heal_target: skill.heal}
  use:
    for_each: {skill: self.skills}
    when: skill.heal == 0 and rank in skill.from
    target: {where: target.rank in skill.reach, prefer: weakest}
    prefer: {most: skill.power * mean(self.weapon) + 3 * skill.bleed + 4 * skill.stun}
    hit: chance(clamp(skill.accuracy - target.dodge, 0, 1))
    damage: ceil(skill.power * self.weapon)
    effects:
      - {when: hit and skill.bleed > 0 and not chance(target.resist), give_target: {bleed: {power: skill.bleed}}}
      - {when: "hit and chance(clamp(skill.stun - target.resist, 0, 1))", give_target: stun}
      - {when: hit, move_target: skill.push}
# A unit that can use no skill where it stands moves towards the middle.
steps: {move_self: if rank > 2 then -1 else 1}
triggers:
  deaths_door: {event: fall, when: self.hero and chance(2 / 3), steps: {heal_self: 1}}
metrics:
  SIDE_deaths: {at_end: self.health == 0, each_unit: true, label: Deaths}
checks:
  - name: A smite of 1 lands nine times in ten, and a hero at death's door lives through three on average
    attacker: {health: 10, weapon: 1, skills: [smite], hero: false}
    defender: {health: 1, weapon: 0, skills: [], hero: true}
    expect: {duration: 3.333333}
