# Burns, sleep and their kin, and the berries.
let:
  is_immune_to(ailment): >-
    (ailment == burn and fire in self.types)
    or (ailment == paralysis and electric in self.types)
    or (ailment in [poison, bad_poison] and (poison in self.types or steel in self.types))
    or (ailment == freeze and ice in self.types)
  chance_to_wake: if self.is_resting then waking_from_rest(self.sleep_tries) else waking(self.sleep_tries)
  is_poisoned: self.status in [poison, bad_poison]
  has_berry: self.item in [lum_berry, sitrus_berry] and not self.has_used_item

tables:
  # By the number of tries to move that the sleep has stopped.
  waking: {0: 0, 1: 1 / 3, 2: 1 / 2, 3: 1}
  waking_from_rest: {0: 0, 2: 1}

status:
  status: {options: [none, burn, paralysis, poison, bad_poison, sleep, freeze], default: self.status, quiet: true}
  sleep_tries: {type: whole, min: 0, max: 3, quiet: true}
  poison_count: {type: whole, min: 0, max: 15, quiet: true}
  is_resting: &quiet_flag {type: flag, quiet: true}
  has_used_item: *quiet_flag

procedures:
  take_status(ailment):
    - when: self.status == none and not is_immune_to(ailment)
      self.status: ailment
      say: "now suffers from {ailment}"

  cure:
    - {self.status: none, self.sleep_tries: 0, self.is_resting: false, self.poison_count: 0}

  thaw:
    - {when: self.status == freeze, say: thaws out, self.status: none}

  # Any harm that is not a hit.
  suffer(amount):
    - {when: self.ability != magic_guard and self.stands, harm_self: amount}

  # In each of these, the faster is hurt first, and a side that is then down loses at once.
  suffer_poisons:
    - as: {side: everyone, where: target.is_poisoned, most: target.speed, pick: random}
      do:
        - run: suffer_poison
        - {as: {side: enemies, where: target.is_poisoned}, do: {run: suffer_poison}}
  suffer_burns:
    - as: {side: everyone, where: target.status == burn, most: target.speed, pick: random}
      do:
        - run: suffer_burn
        - {as: {side: enemies, where: target.status == burn}, do: {run: suffer_burn}}

  suffer_poison:
    - say: is hurt by poison
    - if: self.status == bad_poison
      then: [{self.poison_count: self.poison_count + 1}, {run: suffer(share(16) * self.poison_count)}]
      else: {run: suffer(share(8))}
    - settle

  suffer_burn:
    - say: is hurt by its burn
    - run: suffer(share(16))
    - settle

  check_berries:
    - run: check_berry
    - {as: target, do: {run: check_berry}}

  check_berry:
    - when: self.item == sitrus_berry and self.has_berry and self.stands and self.health <= self.max_health / 2
      say: eats its Sitrus Berry
      self.has_used_item: true
      heal_self: share(4)
    - when: self.item == lum_berry and self.has_berry and self.stands and self.status != none
      say: eats its Lum Berry
      self.has_used_item: true
      run: cure
