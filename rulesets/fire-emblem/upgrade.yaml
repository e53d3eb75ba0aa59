# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, attack, defence, speed, hit, avoid, crit, crit_avoid, exchanges, shown_hit, blow, SIDE_shown_hit]
