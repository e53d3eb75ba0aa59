# Two long lines, each unit with its own clock.
ruleset:
  stats: {health: whole, speed: real}
  hit: 60%
  damage: d6
  target: random
  schedule: {policy: timed, interval: self.speed, ties: together}
attacker: [{health: 10, speed: 1, count: 1000}]
defender: [{health: 10, speed: 1, count: 1000}]
