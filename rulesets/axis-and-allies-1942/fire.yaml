# What each unit rolls, and whom it can hit.

let:
  own_value: if self.is_attacker then self.attack else self.defence
  supported: >-
    self.is_attacker and self.supportable and count_of(allies_ahead, it.supportable) < count_of(allies, it.supports)
  value: >-
    if self.is_bystander and not (self.bombarding and fight.round == 1) then 0 else own_value + count(supported)

  surprises: self.submarine and not any_of(enemies, it.destroyer)
  armed: own_value > 0 or supported
  can_be_hit: any_of(enemies, it.armed and not (it.submarine and self.air) and not (it.strafes and self.submarine))
  can_hit: >-
    armed and (if self.submarine then any_of(enemies, not it.air)
      else not strafes or any_of(enemies, not it.submarine))

  # In general fire, the hits that cannot reach every enemy are taken first.
  torpedoes: self.submarine and not surprises and any_of(enemies, it.air)
  strafes: self.air and any_of(enemies, it.submarine) and not any_of(allies, it.destroyer)

  # Under low luck, each unit adds its value to its pool's total, and scores each 6 that it completes.
  # The pool's last unit rolls for the remainder.
  pool: if self.submarine then "submarines" else if strafes then "aircraft" else "others"
  total: sum_of(allies + bystanders, if it.pool == pool and it.place <= self.place then it.value else 0)
  sure_hits: floor(total / 6) - floor((total - value) / 6)
  remainder: >-
    if any_of(allies + bystanders, it.pool == pool and it.place > self.place and it.value > 0) then 0 else mod(total, 6)
  shots: if value == 0 then 0 else if rules.low_luck then sure_hits + count(remainder > 0) else 1

  # The first gun throws the dice of them all.
  flak: min(sum_of(allies, it.anti_aircraft), count_of(enemies, it.air))

strikes: if surprises or torpedoes or strafes then 0 else shots
hit: if rules.low_luck then fight.strike <= sure_hits or d6 <= remainder else d6 <= value
damage: 1
target: {most: target.exposure, fixed: true}

triggers:
  anti_aircraft:
    event: anti_aircraft_fire
    when: gun and not self.is_attacker and not any_of(allies_ahead, it.gun)
    verb: fires at
    strikes: if rules.low_luck then ceil(flak / 6) else flak
    target: {where: target.air, least: target.turn_to_go}
    hit: d6 <= (if rules.low_luck then flak - 6 * (fight.strike - 1) else 1)
    damage: target.health
  surprise_strike:
    event: surprise
    when: surprises and shots > 0
    verb: surprises
    strikes: shots
    target: {where: not target.air, most: target.exposure}
  torpedo:
    event: first_hits
    when: torpedoes and shots > 0
    strikes: shots
    target: {where: not target.air, most: target.exposure}
  air_strike:
    event: first_hits
    when: strafes and shots > 0
    strikes: shots
    target: {where: not target.submarine, most: target.exposure}
