# A mid-level player against a monster whose stats are made up for this example.
ruleset: osrs
attacker:
  name: Player
  player: true
  stance: aggressive
  health: 70
  speed: 4
  attack_level: 70
  strength_level: 70
  defence_level: 60
  attack_bonus: 67
  strength_bonus: 66
  defence_bonus: 40
defender:
  name: Giant
  health: 110
  speed: 5
  attack_level: 65
  strength_level: 65
  defence_level: 65
  attack_bonus: 29
  strength_bonus: 31
  defence_bonus: 10
