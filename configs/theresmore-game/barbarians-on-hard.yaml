# Above normal difficulty the size of each enemy stack is drawn, so a close fight is a gamble.
ruleset: theresmore-game
attacker:
  - {unit: phalanx, count: 52}
  - {unit: heavy_warrior, count: 25}
  - {unit: crossbowman, count: 18}
defender:
  - {unit: barbarian_warrior, count: 40}
  - {unit: barbarian_leader, count: 3}
rules: {difficulty: hard}
