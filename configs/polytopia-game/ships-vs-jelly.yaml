# A ship has its passenger's health. The jelly stings the rammer, which moves in beside it.
ruleset: polytopia-game
attacker:
  - {unit: scoutship, passenger: archer}
  - {unit: bombership, passenger: defender, action: splash}
  - {unit: rammership, passenger: swordsman}
defender: {unit: jelly}
