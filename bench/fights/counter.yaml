# A status with no bound, which the exact solver must refuse.
ruleset:
  stats: {health: whole}
  status: {rage: 0}
  hit: 50%
  damage: d6 + self.rage / 1000
  effects: {self.rage: self.rage + 1}
attacker: {health: 50}
defender: {health: 50}
