summary: A hero plays cards from a deck against monsters that follow a pattern
sides: {attacker: Hero, defender: Monster}
records:
  card:
    fields: {cost: {default: 1}, damage: &zero {default: 0}, block: *zero, vulnerable: *zero, poison: *zero, draws: *zero}
    table:
      strike: {damage: 6}
      defend: {block: 5}
      bash: {cost: 2, damage: 8, vulnerable: 2}
      deadly_poison: {poison: 5}
      pommel_strike: {damage: 9, draws: 1}
  intent:
    fields: {damage: *zero, block: *zero, strength: *zero}
    table: {chomp: {damage: 11}, thrash: {damage: 7, block: 5}, bellow: {strength: 3, block: 6}}
stats:
  health: {type: whole, min: 1, example: [80, 42]}
  cards: {list_of: card, example: [[strike, strike, strike, strike, defend, defend, defend, defend, bash, deadly_poison], []]}
  pattern: {list_of: intent, example: [[], [chomp, bellow, thrash]]}
status:
  deck: self.cards
  hand: {list_of: card}
  discard: {list_of: card}
  block: 0
  energy: {default: 0, quiet: true}
conditions:
  vulnerable: {lasts: 1, stacks: extend, words: vulnerable}
  strength: {stacks: add}
  poison:
    stacks: add
    triggers: {turn_start: [{harm_self: stacks}, {set: {stacks: stacks - 1}}]}
procedures:
  strike(base):
    - let: {dealt: "floor((base + self.strength.stacks) * (if target.vulnerable then 1.5 else 1))"}
    - let: {blocked: "min(dealt, target.block)"}
    - {target.block: target.block - blocked, harm_target: dealt - blocked}
  draw_cards(n):
    - draw: {from: self.deck, into: self.hand, refill: self.discard, count: n}
actions:
  play_hand:
    when: count_of(self.cards) > 0
    steps:
      - {self.block: 0, self.energy: 3, run: draw_cards(5)}
      - while: any_of(self.hand, it.cost <= self.energy)
        do:
          choose:
            play:
              for_each: {card: self.hand}
              when: card.cost <= self.energy
              prefer: {most: card.damage + card.block + 2 * card.poison}
              verb: plays
              steps:
                - {self.hand: self.hand - card, self.energy: self.energy - card.cost}
                - self.block: self.block + card.block
                - for: {side: enemies, pick: tactics}
                  do:
                    - {when: card.damage > 0, run: strike(card.damage)}
                    - give_target: {vulnerable: card.vulnerable, poison: card.poison}
                - {run: draw_cards(card.draws), self.discard: self.discard + card}
      - {self.discard: self.discard + self.hand, self.hand: []}
steps:
  - let: {intent: "item(self.pattern, mod(fight.round - 1, count_of(self.pattern)) + 1)"}
  - {say: "uses {intent}", self.block: intent.block, give_self: {strength: intent.strength}}
  - {when: intent.damage > 0, run: strike(intent.damage)}
metrics:
  health_lost: {at_end: self.starting_health - self.health, better: lower}
headline: health_lost
sentence: "The fight costs {health_lost} health on average, and {health_lost_p90} in a bad one. {attacker} wins {attacker_win}."
checks:
  - name: A bash deals 8 and a strike then 9, so two turns kill, and one chomp is taken
    attacker: {cards: [bash, strike]}
    defender: {health: 30, pattern: [chomp]}
    expect: {duration: 2, health_lost: 11}
