name: heroes3
title: Heroes of Might and Magic III
summary: Heroes of Might and Magic III, stacks of creatures in melee
example: {attacker: name=Footmen, defender: name=Ghouls}

stats:
  creatures:      {type: whole, min: 1, example: [8, 4], help: In the stack}
  hit_points:     {type: whole, min: 1, example: [10, 18], help: Of one creature}
  health:         {type: whole, min: 1, role: health, default: self.creatures * self.hit_points, help: Of the whole stack}
  attack:         {type: whole, min: 0, role: attack, example: [6, 7], help: Each point above the target's defence adds 5%}
  defence:        {type: whole, min: 0, role: defence, example: [5, 7], help: Each point above the striker's attack takes off 2.5%}
  min_damage:     {type: whole, min: 0, example: [2, 3], help: Of one creature}
  max_damage:     {type: whole, min: 0, example: [4, 5], help: Of one creature}
  speed:          {type: whole, example: [5, 4], help: The fastest stack goes first}
  strikes:        {type: whole, min: 0, max: 1000, default: 1, help: In one attack}
  retaliations:   {type: whole, min: 0, default: 1, help: In one round}
  no_retaliation: {type: flag, default: false, help: Those that it attacks do not strike back}

let:
  alive: ceil(self.health / self.hit_points)
  rolls: min(alive, 10)    # a larger stack is scaled up from ten
  one_roll: uniform_whole(self.min_damage, max(self.min_damage, self.max_damage))
  base: floor(repeat(rolls, one_roll) * alive / rolls)
  lead: self.attack - target.defence
  factor: 1 + (if lead >= 0 then min(5% * lead, 300%) else max(2.5% * lead, -70%))

status:
  # A double strike draws one counter from a stack. Only one with several retaliations needs to be reminded.
  has_countered: {default: false, quiet: true}

strikes: self.strikes
damage: max(1, floor(base * factor))
schedule: {policy: rounds, initiative: self.speed, ties: alternate}

triggers:
  retaliate:
    event: attacked
    verb: strikes back at
    when: not target.no_retaliation and not (target.strikes > 1 and self.has_countered)
    per_round: self.retaliations
    effects: {when: target.strikes > 1 and self.retaliations > 1, self.has_countered: true}
  start_of_double_strike:
    event: turn_start
    when: self.strikes > 1 and any_of(enemies, it.retaliations > 1)
    quiet: true
    steps: {for: enemies, do: {target.has_countered: false}}

metrics:
  SIDE_creatures_left: {at_end: "sum_of(allies, it.alive)", better: higher, unit: creatures, help: Alive at the end}

words:
  damage: Up to ten creatures roll their damage, which is scaled to the stack and then by attack against defence.
  schedule: In each round the stacks go in order of speed, and among those of one speed the sides take turns, the attacker first.
  strikes: A stack with a double strike strikes twice.
  retaliate: A stack that is attacked strikes back, as often in a round as it has retaliations, unless the striker allows none. A double strike draws one.
warnings:
  - {when: self.max_damage < self.min_damage, say: "its max_damage is below its min_damage, which is used for both"}
  - when: alive != self.creatures
    say: its health is that of the whole stack, and does not fit its creatures; one creature's is hit_points
report: [SIDE_creatures_left]
assumptions: ["Every stack can reach any other. Heroes, spells, shooting, morale, luck and the map are not modelled."]

checks:
  - name: Ten creatures deal 20, and 50% more for a lead of 10, which kills all three
    attacker: {creatures: 10, hit_points: 100, attack: 10, defence: 0, min_damage: 2, max_damage: 2, speed: 2}
    defender: {creatures: 3, hit_points: 10, attack: 0, defence: 0, min_damage: 1, max_damage: 1, speed: 1}
    expect: {duration: 1, attacker_health_left: 1000, attacker_creatures_left: 10}
  - name: The creature that outlives a blow of 20 strikes back, and again on its own turn
    attacker: {creatures: 10, hit_points: 100, attack: 0, defence: 0, min_damage: 2, max_damage: 2, speed: 2}
    defender: {creatures: 3, hit_points: 10, attack: 0, defence: 0, min_damage: 5, max_damage: 5, speed: 1}
    expect: {duration: 1, attacker_health_left: 990}
  - name: Two strikes of 1 draw one of two retaliations, and its own turn, in each of the two rounds that it outlives
    attacker: {creatures: 1, hit_points: 100, attack: 0, defence: 0, min_damage: 1, max_damage: 1, speed: 2, strikes: 2, retaliations: 0}
    defender: {creatures: 1, hit_points: 5, attack: 0, defence: 0, min_damage: 10, max_damage: 10, speed: 1, retaliations: 2}
    expect: {duration: 3, attacker_health_left: 60}
