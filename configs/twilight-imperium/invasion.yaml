# Sardakk N'orr invades the Xxcha home planet. The war sun bombards through the shields.
ruleset: twilight-imperium
attacker: war_sun, 2 dreadnought, 6 infantry, 2 mech
defender: 6 infantry_ii, 2 mech, 2 pds
rules:
  place: ground
  losses: cheapest
  attacker_faction: sardakk
  attacker_uses: [plasma_scoring]
  defender_faction: xxcha
  defender_uses: [bunker, magen_defense_grid]
