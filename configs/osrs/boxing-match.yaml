# Two maxed players with bare fists. Is accurate or aggressive the better stance?
ruleset: osrs
attacker: &maxed
  name: Accurate
  stance: accurate
  player: true
  health: 99
  speed: 4
  attack_level: 99
  strength_level: 99
  defence_level: 99
defender:
  <<: *maxed
  name: Aggressive
  stance: aggressive
