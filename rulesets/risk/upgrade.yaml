# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [armies, dice_thrown, throw, pairs, won]

# Its choices are triggers, which a variant's own schedule may have no place for.
released: {rules: released.yaml}
