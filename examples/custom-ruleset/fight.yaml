# For siege-calc, which this folder builds.
ruleset: siege
attacker: {name: Trebuchet, walls: 20, aim: 50%, die: 6}
defender: {name: Ballista, walls: 20, aim: 60%, die: 4}
