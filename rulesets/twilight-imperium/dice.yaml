# The hits that each kind of roll scores.

let:
  has_flagship(faction): side.faction == faction and any_of(allies + bystanders, it.is_flagship)
  faces_flagship(faction): enemy.faction == faction and any_of(enemies + enemy_bystanders, it.is_flagship)
  hits_on(value, shots): repeat(shots, d10 >= value)
  first_round: fight.round == 1
  x89: 1 + count(on_the_ground and plays(x89_bacterial_weapon))

  # Combat rolls.
  combat_dice: >-
    if self.is_bystander then 0
    else if is(winnu, flagship) then count_of(enemies, not it.fighter)
    else own_dice + count(self.kind == mech and has_flagship(naaz_rokha))
  modifier: >-
    count(
      in_space and rules.nebula and not self.is_attacker,
      side.faction == sardakk,
      side.faction == sardakk and in_space and count_of(allies, it.is_flagship) > count(is_flagship),
      plays(morale_boost) and first_round,
      plays(prophecy_of_ixth) and self.fighter)
    + 2 * count(plays(fighter_prototype) and in_space and self.fighter and first_round)
    - count(side.faction == jol_nar and not (self.kind == infantry and any_of(allies, it.kind == mech)))
  face_needed: combat_value - modifier
  throws_again: (if in_space then plays(munitions_reserves) else plays(fire_team)) and first_round
  overloads: is(jol_nar, flagship)
  narrow: in_space and has_flagship(l1z1x) and self.kind in [flagship, dreadnought]

  # A die that misses may be thrown again, and each 9 or 10 of the Jol-Nar flagship scores 2 more hits.
  last_face(face, needed, again): if again and face < needed then d10 else face
  hits_of_face(face, needed, extra): count(face >= needed) + 2 * count(extra and face >= 9)
  hits_of_dice(number, needed, again, extra): x89 * repeat(number, hits_of_face(last_face(d10, needed, again), needed, extra))
  misses: clamp((face_needed - 1) / 10, 0, 1)
  mean_hits_of_a_die: x89 * (1 - misses + 0.4 * count(overloads)) * (1 + misses * count(throws_again))
  combat_hits(of_narrow): >-
    sum_of(allies, if it.narrow != of_narrow then 0
      else hits_of_dice(it.combat_dice, it.face_needed, it.throws_again, it.overloads))

  # Bombardment.
  may_bombard: >-
    on_the_ground and conventions_of_war not in side.uses + enemy.uses
    and (any_of(allies + bystanders, it.ignores_shields) or not any_of(enemies + enemy_bystanders, it.shields))
  bunkered: 4 * count(faces(bunker))
  best_bombardment: min_of(allies + bystanders, if it.bombardment_shots > 0 then it.bombardment_value else no_dice)
  bombardment_hits: >-
    x89 * (sum_of(allies + bystanders, hits_on(it.bombardment_value + bunkered, it.bombardment_shots))
      + plasma_hit(best_bombardment + bunkered))

  # Space cannon.
  may_fire_cannon: if in_space then not faces_flagship(argent) else not self.is_attacker
  deflected: count(faces(antimass_deflectors))
  battlestation: in_space and plays(experimental_battlestation)
  best_cannon: >-
    min(min_of(allies + bystanders, if it.cannon_shots > 0 then it.cannon_value else no_dice),
      if battlestation then 5 else no_dice)
  cannon_hits: >-
    sum_of(allies + bystanders, hits_on(it.cannon_value + deflected, it.cannon_shots))
    + hits_on(5 + deflected, 3 * count(battlestation)) + plasma_hit(best_cannon + deflected)

  no_dice: 11    # a value that no face reaches
  plasma_hit(value): count(plays(plasma_scoring) and any_of(allies + bystanders) and d10 >= value)

strikes: if narrow or side.rolls_a_batch then 0 else combat_dice
hit: d10 >= face_needed or throws_again and d10 >= face_needed
damage: 1

triggers:
  narrow_fire:
    event: narrow_fire
    when: narrow and not side.rolls_a_batch
    strikes: combat_dice
    target: {most: target.exposure - 10 ^ 8 * count(target.fighter)}
  barrage:
    event: barrage
    when: in_space and barrage_shots > 0 and not self.is_bystander
    strikes: barrage_shots
    target:    # Argent's spare hits damage ships
      where: target.fighter or side.faction == argent and target.health > 1
      least: target.loss_order + 1000 * count(not target.fighter)
    hit: d10 >= barrage_value
