# What each unit is, once its faction and the cards have changed it, and who fights.

tables:
  flagship_combat:
    {none: 0, creuss: 5, empyrean: 5, l1z1x: 5, letnev: 5, mahact: 5, muaat: 5, saar: 5, sol: 5, vuil_raith: 5, yssaril: 5,
     jol_nar: 6, sardakk: 6, naalu: 9, naaz_rokha: 9, nekro: 9, yin: 9, else: 7}
  flagship_dice: {none: 1, creuss: 1, winnu: 1, else: 2}

let:
  in_space: rules.place == space
  on_the_ground: rules.place == ground
  plays(card): card in side.uses
  faces(card): card in enemy.uses
  is(faction, kind): side.faction == faction and self.kind == kind

  ground_force: self.kind in [infantry, mech] or is(titans, pds)
  is_ship: self.kind not in [infantry, mech, pds]
  is_flagship: self.kind == flagship
  mech_in_space: in_space and is(naaz_rokha, mech)
  dreadnought_ii: self.kind == dreadnought and self.upgraded

  fights: >-
    if in_space then is_ship or mech_in_space or ground_force and side.faction == nekro and side.brought_flagship
    else ground_force or self.fighter and self.is_attacker and side.faction == naalu and side.brought_flagship

  max_health: >-
    if mech_in_space then 1
    else if in_space and self.kind == war_sun and publicize_weapon_schematics in side.uses + enemy.uses then 1
    else if is(titans, pds) or self.upgraded and (is(sol, carrier) or is(titans, cruiser)) then 2
    else self.starting_health
  first_health: if self.damaged then 1 else max_health

  combat_value: >-
    if is(titans, pds) then 7 - count(self.upgraded)
    else self.combat + 2 * count(mech_in_space) - count(
      is(argent, destroyer), is(sol, infantry), side.faction == naalu and self.fighter,
      side.faction == l1z1x and dreadnought_ii)
  own_dice: self.dice + count(is(naaz_rokha, mech))

  barrage_value: >-
    if is(nomad, flagship) then (if self.upgraded then 5 else 8) else if is(saar, flagship) then 6 else self.barrage
  barrage_shots: if is(nomad, flagship) then 3 else if is(saar, flagship) then 4 else self.barrage_dice

  flagship_bombards: is(letnev, flagship) or is(vuil_raith, flagship)
  blitzes: plays(blitz) and is_ship and not self.fighter and own_bombardment_shots == 0
  own_bombardment_shots: >-
    if is(letnev, flagship) then 3 else if is(vuil_raith, flagship) then 1
    else self.bombardment_dice + count(is(sardakk, dreadnought))
  bombardment_shots: if blitzes then 1 else own_bombardment_shots
  bombardment_value: >-
    if flagship_bombards then 5 else if blitzes then 6
    else self.bombardment - count(is(sardakk, dreadnought), side.faction == l1z1x and dreadnought_ii)

  disabled: on_the_ground and self.kind == pds and faces(disable)
  shields: not disabled and (self.planetary_shield or is(arborec, mech))
  ignores_shields: self.kind == war_sun or is(letnev, flagship)

  cannon_value: if is(xxcha, flagship) then 5 else if is(xxcha, mech) then 8 else self.space_cannon
  cannon_shots: >-
    if disabled or on_the_ground and is_ship then 0
    else if is(xxcha, flagship) then 3 else if is(xxcha, mech) then 1 else self.space_cannon_dice

status:
  health: first_health
  brought_flagship: {of: side, type: flag, default: "any_of(allies, it.is_flagship)"}

bystander: not fights
