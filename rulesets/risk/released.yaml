name: risk
title: Risk
summary: Risk, the board game, attacking until one side has no armies

stats:
  armies: {type: whole, min: 1, role: health, example: 10, help: Those that fight; not the one that stays behind}
health_counts_units: true

let:
  dice_thrown: min(if self.is_attacker then 3 else 2, self.armies)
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

words:
  hit: Up to three dice meet up to two, highest against highest. The defender wins ties.
  damage: Each pair of dice costs its loser one army.
  schedule: Throws repeat until one side has no armies.
report: [SIDE_losses, SIDE_health_on_win]
assumptions: ["Both sides always throw as many dice as they may, and the attacker never retreats."]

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
