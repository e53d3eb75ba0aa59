# Made-up units, for `battlecalc matrix configs/rosters/theresmore-units.yaml --both-orders`.
ruleset: theresmore
units:
  - {name: Militia, attack: 55, defence: 25, health: 90, cost: 20}
  - {name: Orc, attack: 64, defence: 30, health: 110, cost: 35}
  - {name: Knight, attack: 60, defence: 40, health: 100, cost: 60}
  - {name: Assassin, attack: 95, defence: 15, health: 80, cost: 45}
  - {name: Golem, attack: 44, defence: 50, health: 150, cost: 80}
