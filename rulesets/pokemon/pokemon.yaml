name: pokemon
title: Pokémon
summary: A single battle of Scarlet and Violet, with teams of up to six.
example:
  attacker: garchomp level=50 moves=dragon_claw
  defender: gyarados level=50 moves=waterfall
include: [team.yaml, numbers.yaml, turn.yaml, move.yaml, damage.yaml, statuses.yaml]

words:
  hit: A move lands by its accuracy, and the stages of accuracy and evasiveness.
  crit: Most hits are critical one time in 24, for half as much damage again.
  damage: The games' formula, with its sixteen rolls, STAB, the type chart, burns, items and abilities.
  schedule: Both sides choose at once. Switches go first, and then moves by priority and Speed. Leftovers, poison and burns follow.
  bench: The first listed Pokémon leads, and the rest wait.
  send_out: A fainted Pokémon is replaced at the end of the turn.
  switch: A side may spend its turn on a switch, which clears stat stages. The habit never does.
  use: A Pokémon uses a move that has PP left and that its item allows. The habit takes the first.
  struggle: A Pokémon with no such move struggles.

assumptions:
  - There is no weather, terrain, hazard, screen or Terastallization, and a Pokémon has only the item and ability that it is given.

refusals:
  - {when: count_of(allies + bench) > 6, say: a team has at most six Pokémon}
  - {when: self.starting_health > self.max_health, say: "its health of {self.starting_health} is above its maximum of {self.max_health}"}
  - {when: count_of(self.pp) > count_of(self.moves), say: "'pp' has more numbers than it has moves"}

let:
  asks_for_a_knock_out: rules.rounds > 0 and count_of(enemies + enemy_bench) == 1
  first_attack: first_of(self.moves, is_damaging(it))
  plain_hit(roll): >-
    if self.first_attack == none then 0
    else if type_factor(self.first_attack) == 0 then 0
    else hit_damage(self.first_attack, self.first_attack.crit_one_in == 1, roll)

metrics:
  ko_chance:
    at_end: defender.health == 0
    label: Knock-out
    better: higher
    help: The chance that the defender's first listed Pokémon has fainted by the end.
  SIDE_lowest_roll:
    at_start: plain_hit(85)
    label: Lowest roll
    help: The least that one hit of the lead's first damaging move deals to the other lead, before any Intimidate or berry.
  SIDE_highest_roll:
    at_start: plain_hit(100)
    label: Highest roll
    help: The most that the same hit deals, unless it is critical by luck.
report: [ko_chance, SIDE_lowest_roll, SIDE_highest_roll]

headline:
  - {when: asks_for_a_knock_out, metric: ko_chance}
  - attacker_win
sentence:
  - when: asks_for_a_knock_out and rules.rounds == 1
    say: "{defender} is knocked out in one turn {ko_chance} of the time."
  - when: asks_for_a_knock_out
    say: "{defender} is knocked out within {rules.rounds} turns {ko_chance} of the time."

checks:
  - name: Dragon Claw, from an Attack of 150 into a Defence of 99, starts at 55 and gains STAB
    attacker: [{unit: garchomp, level: 50, moves: [dragon_claw]}]
    defender: [{unit: gyarados, level: 50, moves: [splash]}]
    expect: {attacker_lowest_roll: 69, attacker_highest_roll: 82}
  - name: Seismic Toss takes 50 of Snorlax's 235 health a turn
    attacker: [{unit: blissey, level: 50, moves: [seismic_toss]}]
    defender: [{unit: snorlax, level: 50, moves: [splash]}]
    expect: {attacker_win: 100%, duration: 5}
  - name: Two tries of Stone Edge, which lands four times in five
    attacker: [{unit: tyranitar, moves: [stone_edge]}]
    defender: [{unit: charizard, moves: [splash]}]
    rules: {rounds: 2}
    expect: {ko_chance: 96%, duration: 1.2}
  - name: A Focus Sash holds once
    attacker: [{unit: garchomp, moves: [earthquake]}]
    defender: [{unit: pikachu, level: 5, moves: [splash], item: focus_sash}]
    expect: {duration: 2}
  - name: Bad poison takes 1 to 6 sixteenths, while the Ghost is out of reach
    attacker: [{unit: gengar, moves: [toxic]}]
    defender: [{unit: snorlax, moves: [body_slam]}]
    expect: {attacker_win: 100%, duration: 6}
