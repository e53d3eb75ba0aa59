# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, damage, strikes, hit_chance, max_health, drain, slow, first_strike, berserk, slowed]
