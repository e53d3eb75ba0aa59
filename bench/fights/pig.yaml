# The dice game Pig, to 100. A player's health is the points that the other still needs.
# Neller and Presser (2004) give the first player 53.06%.
ruleset:
  stats: {health: whole}
  status: {pot: 0, rolling: self.is_attacker}
  let: {die: d6}
  damage: if die > 1 and self.pot + die >= target.health then target.health else 0
  effects:
    - {when: die > 1, self.pot: self.pot + die}
    - {when: die == 1, self.pot: 0, self.rolling: false, target.rolling: true}
  actions:
    hold:
      optional: true
      prefer: self.pot >= 20
      when: self.pot > 0
      damage: self.pot
      effects: {self.pot: 0, self.rolling: false, target.rolling: true}
  schedule: {policy: rounds, attacks: self.rolling}
attacker: {health: 100}
defender: {health: 100}
tactics: best
