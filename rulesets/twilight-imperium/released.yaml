name: twilight-imperium
title: Twilight Imperium
summary: Twilight Imperium, 4th edition, one space combat between two fleets

stats:
  health:       {type: whole, min: 1, role: health, default: 1, help: 2 for a ship that can sustain damage}
  combat:       {type: whole, min: 1, example: 7, help: The roll that a die must reach to hit}
  dice:         {type: whole, min: 0, max: 1000, role: attack, default: 1, help: Thrown each round}
  barrage:      {type: whole, min: 1, default: 11, help: The roll that a die of its barrage must reach}
  barrage_dice: {type: whole, min: 0, max: 1000, default: 0, help: Thrown at fighters before the first round}
  fighter:      {type: flag, default: false, help: A barrage can destroy it}
  cost:         {min: 0, role: cost, default: 0, unit: resources, help: Of one ship}

rules:
  losses: {options: [cheapest, listed], default: cheapest, help: The order in which each side loses its ships}

example:
  attacker: 6 fighter, 2 carrier, dreadnought
  defender: 3 cruiser, 2 destroyer

let:
  # The lowest goes first: by cost, then fighters, the worse combat value and the fewer dice. Each has its own digits.
  loss_order: >-
    if rules.losses == "listed" then 0
    else 10000 * round(100 * min(self.cost, 9999)) + 2000 * count(not self.fighter)
      + 100 * (19 - min(self.combat, 19)) + min(self.dice, 99)
  hit_priority: 10 ^ 10 * self.health - loss_order    # first the ships that can sustain a hit

strikes: self.dice
hit: d10 >= self.combat
damage: 1
target: {most: target.hit_priority}
schedule: simultaneous

triggers:
  barrage:
    event: fight_start
    when: self.barrage_dice > 0
    strikes: self.barrage_dice
    target: {where: target.fighter, least: target.loss_order}
    hit: d10 >= self.barrage

metrics:
  SIDE_cost_left: {at_end: "sum_of(allies, it.cost)", better: higher, unit: resources, help: What the ships that stand cost}
  SIDE_cost_lost: {at_end: "sum_of(fallen_allies, it.cost)", better: lower, unit: resources, help: What the destroyed ships cost}

words:
  hit: Each ten-sided die that reaches the ship's combat value is a hit.
  damage: A hit destroys a ship, unless the ship can still sustain damage.
  schedule: In each round every ship fires at once.
outcomes: {attacker_win: The attacker takes the system, defender_win: The defender holds the system, draw: Both fleets are destroyed}
report: [SIDE_cost_lost, SIDE_cost_left]
assumptions: ["Upgrades, action cards, space cannon and retreat are not modelled."]

checks:
  - name: Two cruisers hit on 4 faces of 10, so each wins 0.4 x 0.6 in 1 - 0.6 x 0.6
    attacker: cruiser
    defender: cruiser
    expect: {attacker_win: 37.5%, draw: 25%, attacker_cost_lost: 1.25}
  - name: A barrage of two dice misses 0.8 x 0.8 of the time, and the fighter then wins 4 in 9
    attacker: destroyer
    defender: fighter
    expect: {defender_win: 0.2844444}
