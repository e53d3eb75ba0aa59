# In all of this, `target` is the unit that saves or suffers. Damage has an origin: "weapon", "spell", "cantrip",
# "magic" for any other magical effect, or "mundane".

tables:
  save_bonus_of:
    {str: target.str_save, dex: target.dex_save, con: target.con_save, int: target.int_save, wis: target.wis_save, else: target.cha_save}

status:
  resistance_left: {type: whole, default: self.legendary_resistance, quiet: true}
  rerolls_left: {type: whole, default: rerolls, quiet: true}
  seared: &flag {type: flag, default: false, quiet: true}    # it will not regenerate on its next turn
  relented: *flag
  clinging: *flag    # the blow that has dropped it will leave it at 1
  dropped: *flag    # it has been at 0 hit points and was healed
  killed: *flag
  successes: &tally {type: whole, min: 0, max: 3, default: 0, quiet: true}
  failures: *tally
  safe_from: {list_of: unit, quiet: true}    # whose auras it has withstood

let:
  damage_types: '[acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder]'
  is_physical(type): type in [bludgeoning, piercing, slashing]
  is_spell(origin): origin == "spell" or origin == "cantrip"
  origin_of(cause): if cause.magical then "magic" else "mundane"

  covers(defences, type, origin): >-
    type in defences or is_spell(origin) and spells in defences
    or origin == "weapon" and is_physical(type) and self.weapon_kind != magical and (nonmagical in defences
      or nonmagical_unless_silvered in defences and self.weapon_kind != silvered
      or nonmagical_unless_adamantine in defences and self.weapon_kind != adamantine)
  let_through(type, origin): >-
    if covers(target.immunities, type, origin) then 0
    else if covers(target.resistances, type, origin) or is_physical(type) and target.is_raging then 0.5 else 1
  doubling(type, origin): if covers(target.vulnerabilities, type, origin) then 2 else 1
  taken(amount, type, origin): floor(amount * let_through(type, origin)) * doubling(type, origin)
  mean_taken(amount, type, origin): amount * let_through(type, origin) * doubling(type, origin)

  is_braced(condition): condition in target.save_advantage
  makes_save(ability, dc, origin, has_edge): >-
    ability != none and not (ability in [str, dex] and target.is_helpless)
    and attack_die(edge(
      origin != "mundane" and magic_resistance in target.traits or has_edge
      or ability == dex and target.senses_danger,
      ability == dex and target.restrained))
    + save_bonus_of(ability) + target.aura_bonus + target.blessing >= dc
  resists(origin): target.legendary_resistance > 0 and target.resistance_left > 0 and origin != "cantrip"
  has_second_chances: self.legendary_resistance + rerolls > 0
  can_reroll: rerolls > 0 and self.rerolls_left > 0
  second_chance(ability, dc, origin, has_edge): >-
    ability != none and (resists(origin) or target.can_reroll and makes_save(ability, dc, origin, has_edge))
  after_save(amount, saved, ability, half): >-
    if half and ability == dex and target.evades then (if saved then 0 else floor(amount / 2))
    else if not saved then amount else if half then floor(amount / 2) else 0
  affects(cause): target.creature_type not in cause.spares
  matters(cause, amount): affects(cause) and (amount > 0 or can_gain(cause.condition))

  is_dying: self.death_saves and self.health == 0 and not self.killed and self.successes < 3
  can_be_raised: self.death_saves and not self.killed
  is_lost: not can_be_raised    # if it is down

procedures:
  use_second_chance(origin):
    - if: resists(origin)
      then: {target.resistance_left: target.resistance_left - 1, say: "{target} uses its legendary resistance"}
      else: {when: target.can_reroll, target.rerolls_left: target.rerolls_left - 1, say: "{target} rerolls its save"}

  # An effect without an attack roll. Its dice have been rolled once for all whom it catches.
  suffer(cause, ability, dc, origin, amount, type, extra, twist):
    - {if: 'not (twist == wards or matters(cause, amount + extra))', then: stop}
    - let: {passed: "makes_save(ability, dc, origin, is_braced(cause.condition))"}
    - let: {saved: "passed or second_chance(ability, dc, origin, is_braced(cause.condition))"}
    - {when: target.has_second_chances and not passed and ability != none, run: use_second_chance(origin)}
    - {when: saved, say: "{target} makes its save"}
    - {when: twist == wards and saved, target.safe_from: target.safe_from + self}
    - {if: not affects(cause), then: stop}
    - let: {other_type: "extra_type_of(cause, type)"}
    - let:
        harm: taken(after_save(amount + (if other_type == type then extra else 0), saved, ability, cause.half), type, origin)
        other_harm: if other_type == type then 0 else taken(after_save(extra, saved, ability, cause.half), other_type, origin)
    - when: type in target.regeneration_stopped_by and harm > 0 or other_type in target.regeneration_stopped_by and other_harm > 0
      target.seared: true
    - run: >-
        wound(if twist == leaves_one then min(harm + other_harm, target.health - 1) else harm + other_harm,
          type == radiant and harm > 0 or other_type == radiant and other_harm > 0, twist == destroys)
    - {when: cause.condition != none and not saved, run: "inflict(cause, dc, origin)"}

  hurt(amount, type):
    - run: deal(taken(amount, type, "mundane"), type, false)

  deal(amount, type, is_critical):
    - {when: type in target.regeneration_stopped_by and amount > 0, target.seared: true}
    - run: wound(amount, is_critical or type == radiant, false)

  # `is_final` is for a blow that allows no undead fortitude.
  wound(amount, is_final, destroys):
    - when: (target.relentless > 0 or undead_fortitude in target.traits) and amount >= target.health
      run: try_to_cling(amount, is_final)
    - when: >-
        (destroys or target.death_saves) and not target.clinging
        and amount - target.health >= (if destroys then 0 else target.starting_health)
      target.killed: true
      say: "{target} is killed outright"
    - harm_target: amount

  try_to_cling(amount, is_final):
    - let: {clings: target.relentless > 0 and amount <= target.relentless and not target.relented}
    - {when: clings, target.relented: true}
    - if: undead_fortitude in target.traits and not (clings or is_final)
      then:
        - let: {passed: 'makes_save(con, 5 + amount, "mundane", false)'}
        - set: {clings: 'passed or second_chance(con, 5 + amount, "mundane", false)'}
        - {when: target.has_second_chances and not passed, run: use_second_chance("mundane")}
    - {when: clings, target.clinging: true}

  raise_up(amount):
    - {target.dropped: true, target.successes: 0, target.failures: 0, heal_target: "max(1, amount)"}

  roll_death_save:
    - let: {face: d20}
    - say: "rolls {face} for its death save"
    - if: face == 20
      then: {for: self, do: {run: raise_up(1)}}
      else:
        - {when: face >= 10, self.successes: self.successes + 1}
        - {when: face < 10, self.failures: self.failures + (if face == 1 then 2 else 1)}
        - {when: self.failures == 3, self.killed: true, self.successes: 0, self.failures: 0, say: dies}
        - {when: self.successes == 3, self.failures: 0, say: is stable}
