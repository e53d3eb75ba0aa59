# Blows at once that read health, with a million pairs of outcomes in each of its states.
ruleset:
  stats: {health: whole}
  damage: d1000 + floor(self.health / 100)
  schedule: simultaneous
attacker: {health: 5000}
defender: {health: 5000}
