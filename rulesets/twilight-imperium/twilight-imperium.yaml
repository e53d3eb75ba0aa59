name: twilight-imperium
title: Twilight Imperium
summary: Twilight Imperium, 4th edition, one space combat or one invasion
include: [forces.yaml, dice.yaml, hits.yaml, combat.yaml]

stats:
  kind:
    options: [ship, fighter, destroyer, cruiser, carrier, dreadnought, war_sun, flagship, infantry, mech, pds]
    default: ship
    help: What factions and cards take it for
  health:   {type: whole, min: 1, role: health, default: 1, help: 2 for a unit that can sustain damage}
  damaged:  {type: flag, default: false, help: It starts with 1 health}
  upgraded: {type: flag, default: false, help: Its upgrade has been researched}
  combat:
    type: whole
    min: 1
    default: >-
      if self.kind == "flagship" then flagship_combat(side.faction) - 2 * count(side.faction == "nomad" and self.upgraded)
      else if self.kind == "pds" then 11 else 0
    loose_default: true    # a 0 is refused below, in plainer words
    example: 7
    help: The roll that a die must reach to hit. Only a flagship or a PDS may leave it out
  dice:
    type: whole
    min: 0
    max: 1000
    role: attack
    default: if self.kind == "flagship" then flagship_dice(side.faction) else 1
    help: Thrown each round; 1 unless it is a flagship
  barrage:           {type: whole, min: 1, default: 11, help: The roll that a die of its barrage must reach}
  barrage_dice:      {type: whole, min: 0, max: 1000, default: 0, help: Thrown at fighters before the first round}
  bombardment:       {type: whole, min: 1, default: 11, help: The roll that a die of its bombardment must reach}
  bombardment_dice:  {type: whole, min: 0, max: 100, default: 0, help: Thrown at ground forces before an invasion}
  space_cannon:      {type: whole, min: 1, default: 11, help: The roll that a die of its space cannon must reach}
  space_cannon_dice: {type: whole, min: 0, max: 100, default: 0, help: Thrown before the combat}
  planetary_shield:  {type: flag, default: false, help: It prevents bombardment}
  fighter:           {type: flag, default: self.kind == "fighter", help: A barrage can destroy it}
  cost:              {min: 0, role: cost, default: 0, unit: resources, help: Of one unit}

rules:
  place:  {options: [space, ground], default: space, help: Where the combat is}
  nebula: {type: flag, default: false, help: "In space, the defender adds 1 to its combat rolls"}
  rounds: {type: whole, min: 0, default: 0, help: The fight stops after this many rounds; 0 is no limit}
  losses: {options: [cheapest, listed], default: cheapest, help: The order in which each side loses its units}
  SIDE_faction:
    options: [none, arborec, argent, creuss, empyrean, hacan, jol_nar, keleres, l1z1x, letnev, mahact, mentak, muaat, naalu,
              naaz_rokha, nekro, nomad, saar, sardakk, sol, titans, vuil_raith, winnu, xxcha, yin, yssaril]
    default: none
    help: The side's faction
  SIDE_uses:
    list_of:
      options: [antimass_deflectors, assault_cannon, blitz, bunker, conventions_of_war, direct_hit, disable, duranium_armor,
                experimental_battlestation, fighter_prototype, fire_team, graviton_laser_system, magen_defense_grid,
                morale_boost, munitions_reserves, non_euclidean_shielding, plasma_scoring, prophecy_of_ixth,
                publicize_weapon_schematics, shields_holding, valkyrie_particle_weave, x89_bacterial_weapon]
    help: The technologies, action cards and laws that the side has in play
  SIDE_risks_direct_hit: {type: flag, default: true, help: "When false, the side's ships put off sustaining damage"}

example:
  attacker: 6 fighter, 2 carrier, dreadnought
  defender: 3 cruiser, 2 destroyer

metrics:
  SIDE_cost_left: {at_end: "sum_of(allies, it.cost)", better: higher, unit: resources, help: What the units that stand cost}
  SIDE_cost_lost: {at_end: "sum_of(fallen_allies, it.cost)", better: lower, unit: resources, help: What the destroyed units cost}

words:
  hit: Each ten-sided die that reaches the unit's combat value, with its modifiers, is a hit.
  damage: A hit destroys a unit, unless a unit can still sustain damage.
  schedule: Bombardment, space cannon and the barrage come first. Then, in each round, every unit fires at once.
  target: A side sustains damage first, and then loses units in its order of loss.
  strikes: A unit rolls all its combat dice.
  bystander: Ships take no part in a ground combat, nor ground forces in space, but they may bombard or fire space cannon.
  barrage: Before the first round in space, anti-fighter barrage fires at fighters.
  narrow_fire: With the L1Z1X flagship, its hits and the dreadnoughts' go to ships that are no fighters, while there are any.
outcomes: {attacker_win: The attacker takes it, defender_win: The defender holds it, draw: Neither side wins}
sentence:
  - when: in_space and not any_of(everyone, it.is_ship or it.mech_in_space)
    say: "No ship is here, so there is no space combat. For an invasion, set the rule 'place: ground'."
  - when: on_the_ground and not any_of(everyone, it.ground_force)
    say: Neither side has ground forces, so there is no ground combat.
  - when: in_space
    say: >-
      The attacker takes the system {attacker_win} of the time, and the defender holds it {defender_win}. On average the
      attacker loses {attacker_cost_lost} resources, and the defender {defender_cost_lost}.
  - >-
    The invasion takes the planet {attacker_win} of the time. On average the attacker loses {attacker_cost_lost} resources,
    and the defender {defender_cost_lost}.
refusals:
  - when: is_flagship and self.combat == 0
    say: "a flagship takes its values from its faction, so set the rule attacker_faction or defender_faction, or give its 'combat'"
  - when: self.combat == 0 and not is_flagship
    say: "it needs a 'combat' of at least 1"
  - when: >-
      self.upgraded and (self.kind in [fighter, destroyer] and self.combat == 9 or self.kind == cruiser and self.combat == 7
      or self.kind == infantry and self.combat == 8 or self.kind == pds and self.space_cannon == 6)
    say: "'upgraded' does not change its values; ask for {self.kind}_ii"
report: [SIDE_cost_lost, SIDE_cost_left]
assumptions: ["Cards are played at the first chance. Leaders, capacity and retreat are not modelled."]

checks:
  - name: Two cruisers hit on 4 faces of 10, so each wins 0.4 x 0.6 in 1 - 0.6 x 0.6
    attacker: cruiser
    defender: cruiser
    expect: {attacker_win: 37.5%, draw: 25%, attacker_cost_lost: 1.25}
  - name: A barrage of two dice misses 0.8 x 0.8 of the time, and the fighter then wins 4 in 9
    attacker: destroyer
    defender: fighter
    expect: {defender_win: 0.2844444}
  - name: A PDS that is alone cannot hold the system, but its cannon hits half the time
    attacker: cruiser
    defender: pds
    expect: {attacker_win: 50%, draw: 50%, duration: 0}
  - name: A bombardment hits 0.6 of the time, and otherwise the infantry win 0.3 x 0.7 in 1 - 0.7 x 0.7
    attacker: dreadnought, infantry
    defender: infantry
    rules: {place: ground}
    expect: {attacker_win: 0.7647059}
  - name: Sardakk hit on 5 faces and Jol-Nar on 3, so the attacker wins 0.5 x 0.7 in 1 - 0.5 x 0.7
    attacker: cruiser
    defender: cruiser
    rules: {attacker_faction: sardakk, defender_faction: jol_nar}
    expect: {attacker_win: 0.5384615}
