# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, armor_class, attack_bonus, damage_dice, damage_bonus, attacks, roll, die, attack_die]
