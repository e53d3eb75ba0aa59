# An early army against one of the game's own. The player strikes and lines up in the order listed.
# `battlecalc plan` on this file finds the best order, and with --fewest who can stay home.
ruleset: theresmore-game
attacker:
  - {unit: archer, count: 20}
  - {unit: warrior, count: 12, attack_bonus: 2}
  - {unit: spearman, count: 15, defence_bonus: 3}
defender: {army: deserters_den}
