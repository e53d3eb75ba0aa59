# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [creatures, hit_points, health, attack, defence, min_damage, max_damage, speed, strikes, retaliations,
   no_retaliation, alive, rolls, one_roll, base, lead, factor, SIDE_creatures_left]
