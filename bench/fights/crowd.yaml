# Two long lines that strike at once. The benchmarks change the counts.
ruleset:
  stats: {health: whole, speed: real}
  hit: 60%
  damage: d6
  target: random
  schedule: simultaneous
attacker: [{health: 10, speed: 1, count: 1000}]
defender: [{health: 10, speed: 1, count: 1000}]
