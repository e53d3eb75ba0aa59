# Who fights, and in what order they are lost.

status:
  on_land: {of: fight, type: flag, default: "any_of(everyone, it.land)"}
  # How many of its side are lost before it. Units that are level go in the order of typing.
  loss_order: count_of(allies, goes_before(it.class, it.cost, it.own_value, it.other_value))
  kept: {type: flag, default: false, quiet: true}
  bombarding: {type: flag, default: false, quiet: true}

bystander: fight.on_land and self.sea or self.is_attacker and gun

let:
  land: not self.air and not self.sea
  gun: self.anti_aircraft > 0

  class: if self.transport then 3 else if gun and rules.losses == cheapest then 1 else 2
  other_value: if self.is_attacker then self.defence else self.attack
  goes_before(its_class, its_cost, its_value, its_other): >-
    if its_class != class or rules.losses == listed then its_class < class
    else if its_cost != self.cost then its_cost < self.cost
    else if its_value != own_value then its_value < own_value
    else its_other < other_value
  turn_to_go: if self.kept then 1000 else self.loss_order    # a side has at most 1,000 units
  exposure: 2000 * self.health - turn_to_go                  # the greatest takes the next hit
