name: battlegrounds
title: Hearthstone Battlegrounds
summary: Hearthstone Battlegrounds, one combat between two lines of minions
example:
  attacker: name=Guard attack=2 health=5 taunt, name=Paladin attack=4 health=3 divine_shield, name=Raptor attack=3 health=4
  defender: name=Ghoul attack=3 health=2 reborn, name=Harpy attack=2 health=3 windfury, name=Golem attack=5 health=6
  for_checks: false

records:
  ability:
    fields:
      kind: {options: [deathrattle_summon, deathrattle_buff, deathrattle_damage, gain_on_friend_death, neighbour_aura]}
      count:         {type: whole, min: 1, max: 1000, default: 1, help: Tokens or hits}
      attack:        {type: whole, min: 0, default: 0}
      health:        {type: whole, min: 0, default: 0}
      damage:        {type: whole, min: 0, default: 0}
      tier:          {type: whole, min: 1, max: 7, default: 1, help: Of a token}
      taunt:         {type: flag, default: false, help: Of a token}
      divine_shield: {type: flag, default: false, help: Of a token}
      reborn:        {type: flag, default: false, help: Of a token}

stats:
  attack:        {type: whole, min: 0, default: 0, role: attack, example: [3, 2], help: Without auras}
  health:        {type: whole, min: 1, default: 1, role: health, example: [5, 6]}
  tier:          {type: whole, min: 1, max: 7, default: 1, help: What it adds to the hero's damage if it survives}
  taunt:         {type: flag, default: false, help: Strikes must choose among such minions}
  divine_shield: {type: flag, default: false, help: It ignores the first blow above 0}
  poisonous:     {type: flag, default: false, help: Its blows that get through always kill}
  venomous:      {type: flag, default: false, help: "Its blows that get through kill, until the venom is lost"}
  reborn:        {type: flag, default: false, help: "It returns once, with 1 health"}
  base_attack:   {type: whole, min: 0, default: self.attack, help: "The attack on its card, with which it is reborn"}
  windfury:      {type: flag, default: false, help: It strikes twice in its turn}
  cleave:        {type: flag, default: false, help: Its strikes also hit the target's neighbours}
  abilities:     {list_of: ability, max: 32}

rules:
  first_attack: {options: [larger_side, attacker, defender], default: larger_side}
  SIDE_tier:    {type: whole, min: 1, max: 7, default: 1, help: The hero's tavern tier}
  damage_cap:   {type: whole, min: 0, default: 0, help: The most damage that a hero can take; 0 is no cap}

status:
  attack: self.attack
  divine_shield: {default: self.divine_shield, quiet: true}
  venomous: {default: self.venomous, quiet: true}
  progress: {options: [waiting, done, passed], quiet: true}
  # A minion at 0 health is dying, and stays in its line until deaths are settled. A buff may yet save it.
  fate: {options: [in_line, gap, gone], quiet: true}
  below_zero: {default: 0, quiet: true}
  poisoned: {default: false, quiet: true}
  attacker_is_next: {of: fight, default: true, quiet: true}

let:
  max_health: 1e12
  aura: sum_of(self.abilities, if it.kind == neighbour_aura then it.attack else 0)
  power: self.attack + sum_of(neighbours, it.aura)
  is_deadly: self.poisonous or self.venomous
  has(kind): any_of(self.abilities, it.kind == kind)
  has_deathrattle: has(deathrattle_summon) or has(deathrattle_buff) or has(deathrattle_damage)
  gains: has(gain_on_friend_death)
  has_room: count_of(any_allies, it.fate == in_line) < 7

schedule:
  unit: turns
  start:
    - fight.attacker_is_next: >
        if rules.first_attack != larger_side then rules.first_attack == "attacker"
        else if count_of(attackers) == count_of(defenders) then chance(50%) else count_of(attackers) > count_of(defenders)
  round:
    - as: {side: sides, where: target.is_attacker == fight.attacker_is_next}
      do: {run: take_a_turn}
    - fight.attacker_is_next: not fight.attacker_is_next
    - {when: "count_of(attackers) > 0 and count_of(defenders) > 0 and not any_of(everyone, it.power > 0)", end: draw}

procedures:
  take_a_turn:
    - when: not any_of(allies, it.progress == waiting and it.power > 0) and any_of(allies, it.power > 0)
      for: allies
      do: {target.progress: waiting}
    - as: {side: allies, where: target.progress == waiting and target.power > 0, pick: first}
      do:
        - {for: allies_ahead, do: {target.progress: passed}}
        - run: strike
        - {when: self.windfury and self.fate == in_line, run: strike}
        - {when: self.fate == in_line, self.progress: done}

  strike:
    - for: {side: enemies, most: target.taunt, pick: random}
      do:
        - say: attacks {target}
        # All the blows land at once, so each is as it was before any.
        - let: {dealt: power, deadly: is_deadly, back: target.power}
        - {when: self.cleave, for: [target.left, target.right], do: {run: "blow(dealt, deadly)"}}
        - run: blow(dealt, deadly)
        - {as: target, do: {run: "blow(back, is_deadly)"}}
    - while: any_of(fallen_allies + fallen_enemies, it.fate == in_line)
      do: {run: settle_deaths}

  blow(amount, deadly):
    - {when: amount == 0, stop: true}
    - {when: target.divine_shield, target.divine_shield: false, say: "{target} loses its shield", stop: true}
    - target.below_zero: target.below_zero + max(0, amount - target.health)
    - harm_target: amount
    - {when: deadly, target.poisoned: true, harm_target: target.health, self.venomous: false}

  buff(attack, health):
    - target.attack: target.attack + attack
    - {when: not target.poisoned, heal_target: health - target.below_zero}
    - target.below_zero: max(0, target.below_zero - health)

  settle_deaths:
    - for: {side: &the_fallen fallen_allies + fallen_enemies, where: target.fate == in_line}
      do: {target.fate: gap, target.below_zero: 0, target.poisoned: false}
    - as: {side: everyone, where: target.gains}
      do:
        for: {ability: self.abilities}
        do:
          when: ability.kind == gain_on_friend_death
          repeat: count_of(fallen_allies, it.fate == gap)
          do: {for: self, do: {run: "buff(ability.attack, ability.health)"}}
    - when: any_of(fallen_allies + fallen_enemies, it.fate == gap and it.has_deathrattle)
      let: {attackers_first: chance(50%)}
      as: {side: *the_fallen, where: target.fate == gap, most: target.is_attacker == attackers_first, count: all}
      do: {run: deathrattles}
    - as: {side: *the_fallen, where: target.fate == gap}
      do:
        - when: self.reborn and has_room
          summon: self
          with: {health: 1, attack: self.base_attack, reborn: false}
          before: self
          do: &follows_its_minion {when: self.progress == passed, target.progress: passed}
        - {self.fate: gone, self.progress: waiting}

  deathrattles:
    for: {ability: self.abilities}
    do:
      - when: ability.kind == deathrattle_summon
        repeat: ability.count
        do: {when: has_room, summon: ability, with: {name: Token}, before: self, do: *follows_its_minion}
      - when: ability.kind == deathrattle_buff
        for: {side: any_allies, where: target.fate == in_line}
        do: {run: "buff(ability.attack, ability.health)"}
      - when: ability.kind == deathrattle_damage
        repeat: ability.count
        do: {for: {side: enemies, pick: random}, do: {run: "blow(ability.damage, is_deadly)"}}

metrics:
  SIDE_hero_damage_taken:
    at_end: >
      if count_of(allies) > 0 or count_of(enemies) == 0 then 0
      else min(enemy.tier + sum_of(enemies, it.tier), if rules.damage_cap > 0 then rules.damage_cap else 1e12)
    better: lower
    unit: health
    help: The winner's tavern tier and those of its minions that survive; 0 for a win or a tie
sentence: "Win {attacker_win}, tie {draw}, loss {defender_win}. The enemy's hero takes {defender_hero_damage_taken} damage on average, and yours {attacker_hero_damage_taken}."
report: [SIDE_hero_damage_taken]
outcomes: {draw: Tie}
refusals:
  - {when: self.place == 1 and count_of(allies) > 7, say: "its line has {count_of(allies)} minions, and the limit is 7"}
  - when: any_of(self.abilities, it.kind == deathrattle_summon and it.health < 1)
    say: a deathrattle_summon must give a health of 1 or more

words:
  hit: Every blow lands, but a divine shield stops one.
  crit: No blow is critical.
  damage: The striker and a random enemy, one with taunt if there is any, deal their attack to each other at once.
  schedule: The sides alternate, the larger first, and each sends its minions from left to right.
assumptions:
  - Minion types, hero powers, trinkets, secrets, start-of-combat effects, stealth, avenge and duos are not modelled.

checks:
  - name: A shield stops the first blow, so it outlasts its twin
    attacker: {attack: 2, health: 2, divine_shield: true, tier: 3}
    defender: {attack: 2, health: 2}
    expect: {attacker_win: 1, defender_hero_damage_taken: 4}
  - name: Both die, and the token is left
    attacker: {attack: 2, health: 2, abilities: [{kind: deathrattle_summon, attack: 1, health: 1}]}
    defender: {attack: 2, health: 2}
    expect: {attacker_win: 1, duration: 1}
