name: risk
title: Risk
summary: Risk, the board game, attacking until one side has no armies

stats:
  armies: {type: whole, min: 1, role: health, example: 10, help: Those that fight; not the one that stays behind}
health_counts_units: true
status:
  chosen_dice: {type: whole, default: 0, quiet: true}

let:
  most_dice: min(if self.is_attacker then 3 else 2, self.armies)
  dice_thrown: if self.chosen_dice > 0 then self.chosen_dice else most_dice
  throw: dice(dice_thrown, 6)
  pairs: min(dice_thrown, target.dice_thrown)
  # The pairs that the attacker wins. A tie goes to the defender.
  won: >-
    count(highest(throw) > highest(target.throw),
          pairs == 2 and nth_highest(throw, 2) > nth_highest(target.throw, 2))

# One throw is the attacker's strike, and it may hurt both sides.
hit: won > 0
damage: won
effects: {harm_self: pairs - won}
schedule:
  policy: rounds
  attacks: if self.is_attacker then 1 else 0
  unit: throws

# Only best play takes these. The attacker says how many dice it throws, and then the defender does.
triggers:
  fewer_dice: &fewer_dice
    event: turn_start
    optional: true
    prefer: false
    for_each: {fewer: [2, 1]}
    when: fewer < most_dice
    verb: throws only
    steps: [{self.chosen_dice: fewer}]
  one_die: {<<: *fewer_dice, event: enemy_turn_start}
  pick_up: {event: round_end, quiet: true, when: self.chosen_dice > 0, steps: [{self.chosen_dice: 0}]}
  retreat:
    event: round_end
    optional: true
    prefer: false
    when: self.is_attacker
    verb: retreats
    steps: [{end: unfinished}]

metrics:
  swing:
    formula: defender_losses - attacker_losses
    better: higher
    unit: armies
    help: The armies that the defender loses, less those that the attacker does

words:
  hit: Up to three dice meet up to two, highest against highest. The defender wins ties.
  damage: Each pair of dice costs its loser one army.
  schedule: Throws repeat until one side has no armies.
  fewer_dice: The attacker may throw fewer dice, but by habit throws all that it can.
  one_die: So may the defender.
  retreat: The attacker may stop after any throw, but by habit never does.
report: [SIDE_losses, SIDE_health_on_win]
assumptions: ["By habit, both sides throw as many dice as they may, and the attacker never retreats."]

checks:
  - name: One die beats another in 15 of 36 throws
    attacker: {armies: 1}
    defender: {armies: 1}
    expect: {attacker_win: 0.4166667}
  - name: Osborne (2003), five against five
    attacker: {armies: 5}
    defender: {armies: 5}
    expect: {attacker_win: 0.506}
    tolerance: 0.0005
  - name: Osborne (2003), ten against ten
    attacker: {armies: 10}
    defender: {armies: 10}
    expect: {attacker_win: 0.568}
    tolerance: 0.0005
