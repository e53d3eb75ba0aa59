# Only the attackers act, and for one round.
stats:
  health: {type: whole, default: 100}
  attack: {type: whole, default: 2}
  n: {type: whole, default: 0}
  numbers: {list_of: whole}
damage: self.attack
schedule: {policy: rounds, attacks: self.is_attacker, limit: 1}
