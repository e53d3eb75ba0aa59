name: axis-and-allies-1942
title: Axis & Allies 1942
summary: Axis & Allies 1942, second edition, one land or sea battle
include: [forces.yaml, fire.yaml, battle.yaml]

stats:
  health:        {type: whole, min: 1, role: health, default: 1, help: The hits that destroy it}
  attack:        {type: whole, min: 0, role: attack, example: 3, help: When attacking it hits on this or less}
  defence:       {type: whole, min: 0, role: defence, example: 3, help: When defending it hits on this or less}
  cost:          {min: 0, role: cost, default: 0, unit: IPCs, help: Of one unit}
  air:           {type: flag, default: false, help: It is an aircraft}
  sea:           {type: flag, default: false, help: It is a ship}
  supports:      {type: flag, default: false, help: It raises the attack of one supportable unit by 1}
  supportable:   {type: flag, default: false, help: Artillery can support it}
  anti_aircraft: {type: whole, min: 0, max: 1000, default: 0, help: The shots that it has at aircraft}
  bombards:      {type: flag, default: false, help: The ship can bombard the shore}
  submarine:     {type: flag, default: false, help: "It strikes first, and cannot hit aircraft"}
  destroyer:     {type: flag, default: false, help: "It stops surprise strikes, and lets aircraft hit submarines"}
  transport:     {type: flag, default: false, help: "It is lost last, or at once if it is defenceless"}

rules:
  losses:         {options: [cheapest, listed], default: cheapest, help: The order in which each side loses its units}
  keep_land_unit: {type: flag, default: false, help: "The attacker loses one land unit last, to take the territory"}
  low_luck:       {type: flag, default: false, help: "Values are added up, and only the remainder is rolled"}
  retreat_at:     {type: whole, min: 0, default: 0, help: The attacker retreats with this many units or fewer}
  rounds:         {type: whole, min: 0, default: 0, help: The attacker retreats after this many rounds; 0 is no limit}

example:
  attacker: 6 infantry, 2 artillery, 2 tank, 2 fighter
  defender: aa_gun, 9 infantry, tank, fighter

metrics:
  takes_territory:
    at_end: count_of(enemies) == 0 and any_of(allies, it.land)
    label: Takes the territory
    better: higher
    help: Chance that no defender stands, and an attacking land unit does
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
  damage: Each hit goes to the healthiest enemy that it can reach, and among those to the first in the order of loss.
  schedule: >-
    Anti-aircraft guns fire once. In each round, submarines that face no destroyer strike first, and all other units then
    fire at once. After a round the attacker may retreat.
  target:
  strikes: Under low luck, a side adds up its values, scores a hit for each 6, and throws one die for the rest.
  bystander: In a land battle, ships only bombard, and an attacking anti-aircraft gun takes no part.
  anti_aircraft: Before the battle, defending guns throw up to one die for each attacking aircraft, and destroy one on a 1.
  surprise_strike: A submarine that faces no destroyer strikes first, and what it sinks does not fire.
  torpedo: A submarine cannot hit aircraft.
  air_strike: Aircraft cannot hit submarines, unless a destroyer is on their side.
outcomes: {draw: Both sides are destroyed, unfinished: The attacker withdraws}
headline:
  - {when: fight.on_land, metric: takes_territory}
  - attacker_win
sentence:
  - when: fight.on_land and not any_of(attackers, it.land)
    say: >-
      The attacker clears the territory {attacker_win} of the time, but has no land unit to take it. On average it loses
      {attacker_cost_lost} IPCs, and the defender {defender_cost_lost}.
  - when: fight.on_land
    say: >-
      The attacker takes the territory {takes_territory} of the time. On average it loses {attacker_cost_lost} IPCs, and the
      defender {defender_cost_lost}.
  - >-
    The attacker clears the sea zone {attacker_win} of the time. On average it loses {attacker_cost_lost} IPCs, and the
    defender {defender_cost_lost}.
report: [cost_swing, SIDE_cost_lost, SIDE_cost_left]
assumptions: ["Submarines never submerge, and a transport's cargo and a carrier's fighters are not lost with it."]

checks:
  - name: Infantry hit on 1 and 2, so the attacker wins 1/6 x 4/6 in 1 - 5/6 x 4/6
    attacker: infantry
    defender: infantry
    expect: {takes_territory: 25%, draw: 12.5%, cost_swing: -1.125}
  - name: A submarine strikes first, so it wins 2/6 in 1 - 4/6 x 3/6, and there is no draw
    attacker: submarine
    defender: cruiser
    expect: {attacker_win: 50%, draw: 0}
  - name: Aircraft and submarines cannot hit each other
    attacker: bomber
    defender: submarine
    expect: {unfinished: 100%, duration: 0}
  - name: Under low luck two tanks score one hit, and one infantry scores it 2 times in 6
    attacker: 2 tank
    defender: infantry
    rules: {low_luck: true}
    expect: {takes_territory: 100%, duration: 1, attacker_cost_lost: 2}
