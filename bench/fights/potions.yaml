# A duel with one choice, for the cost of best play over that of a plain chain.
ruleset:
  stats: {health: whole, potions: whole}
  hit: 70%
  damage: d8
  actions:
    potion: {optional: true, prefer: self.health <= 30, uses: self.potions, target: self, effects: {heal_self: 2d4}}
attacker: {health: 60, potions: 3}
defender: {health: 60, potions: 3}
