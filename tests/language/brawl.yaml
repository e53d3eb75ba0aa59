# Each unit in turn deals its attack to the first enemy.
stats:
  health: {type: whole, default: 100}
  attack: {type: whole, default: 0}
  n: {type: whole, default: 0}
rules:
  rounds: {type: whole, default: 5}
damage: self.attack
schedule: {policy: rounds, limit: rules.rounds}
