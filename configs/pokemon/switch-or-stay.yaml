# Two against two, late in a game. Slowbro may attack, or make way for Gyarados and its Intimidate.
ruleset: pokemon
attacker:
  - {unit: slowbro, level: 50, health: 40, ability: regenerator, moves: [surf]}
  - {unit: gyarados, level: 50, health: 60, ability: intimidate, moves: [aqua_tail]}
defender:
  - {unit: garchomp, level: 50, health: 110, moves: [earthquake]}
  - {unit: weavile, level: 50, health: 60, moves: [night_slash]}
rules: {rounds: 6}
tactics: {attacker: best}
