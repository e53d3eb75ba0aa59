# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, armor_class, attack_bonus, damage_dice, damage_bonus, attacks, roll, die, attack_die]

# A file that replaces or reads one of these would miss every unit that takes its turn in steps.
released:
  rules: released.yaml
  units: released.csv
  rewritten: [hit, damage, effects, schedule, strikes, second_weapon]
