# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, speed, attack_level, strength_level, defence_level, attack_bonus, strength_bonus, defence_bonus, stance,
   player, style, attack_roll, defence_roll, strength, max_hit, a, d, ours, theirs, attack_boost, strength_boost,
   defence_boost, SIDE_max_hit, SIDE_damage_per_second]
