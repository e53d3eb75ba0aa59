# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, attack, defence, cost, air, supports, supportable, anti_aircraft, retreat_at, supported, strength,
   takes_territory, SIDE_cost_left, SIDE_cost_lost, cost_swing]

# A file of version 1 has these, unless it says otherwise.
old_rules: {losses: listed}

# For a file with no version, whose answer has changed. It does not hold for a variant that replaces `about`.
notice:
  about: target
  when: >-
    rules.losses == "cheapest" and count_of(allies_ahead, it.cost > self.cost or it.cost == self.cost and (
      if self.is_attacker then it.attack > self.attack or it.attack == self.attack and it.defence > self.defence
      else it.defence > self.defence or it.defence == self.defence and it.attack > self.attack)) > 0
  say: "the cheapest units are lost first, which is not the order listed; the rule 'losses: listed' changes that"
