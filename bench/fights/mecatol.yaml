# The largest space combat among the cases. The attacker wins 0.8349172728 of the time.
ruleset: twilight-imperium
attacker: flagship, 3 dreadnought_ii, 2 carrier, 6 fighter, 2 destroyer
defender: flagship, 2 dreadnought, 2 carrier_ii, 8 fighter_ii, 2 pds_ii
rules:
  losses: cheapest
  attacker_faction: letnev
  attacker_uses: [duranium_armor, antimass_deflectors, morale_boost]
  defender_faction: sol
  defender_uses: [plasma_scoring, shields_holding]
