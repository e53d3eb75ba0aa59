# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, combat, dice, barrage, barrage_dice, fighter, cost, SIDE_cost_left, SIDE_cost_lost]

# A file of version 1 has these, unless it says otherwise.
old_rules: {losses: listed}

# For a file with no version, whose answer has changed. It does not hold for a variant that replaces `about`.
notice:
  about: target
  when: >-
    rules.losses == "cheapest" and count_of(allies_ahead, it.cost > self.cost or it.cost == self.cost and (
      self.fighter and not it.fighter or self.fighter == it.fighter and (
        it.combat < self.combat or it.combat == self.combat and it.dice > self.dice))) > 0
  say: "the cheapest ships are lost first, which is not the order listed; the rule 'losses: listed' changes that"

# An old file that extends the game is laid over these.
released: {rules: released.yaml, units: released.csv, rewritten: [hit, damage, effects, strikes, target, schedule]}
