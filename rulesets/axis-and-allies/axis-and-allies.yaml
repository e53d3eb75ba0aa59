name: axis-and-allies
title: Axis & Allies
summary: Axis & Allies Revised, one land battle

stats:
  health:      {type: whole, min: 1, role: health, default: 1, help: The hits that destroy it}
  attack:      {type: whole, min: 0, role: attack, example: 3, help: When attacking it hits on this or less}
  defence:     {type: whole, min: 0, role: defence, example: 3, help: When defending it hits on this or less}
  cost:        {min: 0, role: cost, default: 0, unit: IPCs, help: Of one unit}
  air:         {type: flag, default: false, help: It cannot take a territory}
  supports:    {type: flag, default: false, help: It raises the attack of one supportable unit by 1}
  supportable: {type: flag, default: false, help: Artillery can support it}

rules:
  losses:        {options: [cheapest, listed], default: cheapest, help: The order in which each side loses its units}
  anti_aircraft: {type: flag, default: false, help: A gun fires once at each attacking aircraft}
  retreat_at:    {type: whole, min: 0, default: 0, help: The attacker retreats with this many units or fewer}

example:
  attacker: 6 infantry, 2 artillery, 3 tank
  defender: 8 infantry, fighter

let:
  supported: self.supportable and count_of(allies_ahead, it.supportable) < count_of(allies, it.supports)
  strength: if self.is_attacker then self.attack + count(supported) else self.defence
  # The lowest goes first: by cost, then the value in this battle, then the other value. Each has its own digits.
  loss_order: >-
    if rules.losses == "listed" then 0
    else 10000 * round(100 * self.cost)
      + 100 * min(if self.is_attacker then self.attack else self.defence, 99)
      + min(if self.is_attacker then self.defence else self.attack, 99)

hit: d6 <= strength
damage: 1
target: {least: target.loss_order}
schedule:
  policy: simultaneous
  until: rules.retreat_at > 0 and count_of(allies) <= rules.retreat_at

triggers:
  anti_aircraft:
    event: fight_start
    when: rules.anti_aircraft and self.is_attacker and self.air
    verb: flies into flak
    effects: {when: d6 == 1, harm_self: self.health}

metrics:
  takes_territory:
    at_end: count_of(enemies) == 0 and count_of(allies, not it.air) > 0
    label: Takes the territory
    better: higher
    help: Chance that no defender stands, and an attacker on the ground does
  SIDE_cost_left: {at_end: "sum_of(allies, it.cost)", better: higher, unit: IPCs, help: What the units that stand cost}
  SIDE_cost_lost: {at_end: "sum_of(fallen_allies, it.cost)", better: lower, unit: IPCs, help: What the destroyed units cost}
  cost_swing:
    formula: defender_cost_lost - attacker_cost_lost
    label: Swing in cost
    better: higher
    unit: IPCs
    help: What the defender loses, less what the attacker does

words:
  hit: A unit throws one die, and hits on its attack or less or, when defending, on its defence or less.
  damage: Each hit destroys the first enemy that is left in the order of loss.
  schedule: In each round every unit fires at once. After a round the attacker may retreat.
  target:
  anti_aircraft: Under that rule, each attacking aircraft is shot down on a 1 before the battle.
outcomes: {draw: Both armies are destroyed, unfinished: The attacker retreats}
headline: takes_territory
report: [cost_swing, SIDE_cost_lost, SIDE_cost_left]
assumptions: ["Sea battles, bombardment and technologies are not modelled."]

checks:
  - name: Infantry hit on 1 and 2, so the attacker wins 1/6 x 4/6 in 1 - 5/6 x 4/6
    attacker: infantry
    defender: infantry
    expect: {takes_territory: 25%, draw: 12.5%, cost_swing: -1.125}
  - name: An aircraft takes no territory
    attacker: bomber
    defender: infantry
    expect: {takes_territory: 0}
