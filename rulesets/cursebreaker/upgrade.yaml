# The names of this game's first release. An old file that extends it may have its own meaning for any other.
first_names:
  [health, interval, style, swordsmanship, archery, magic, spell_level, defence_level, melee_accuracy,
   ranged_accuracy, spell_accuracy, melee_damage, ranged_damage, spell_damage, melee_protection, ranged_protection,
   spell_resistance, critical_strike, max_damage, potions, first_attack, time_to_kill, kills_per_hour,
   survival_without_potions, damage_taken_per_kill, attacker_base_hit_chance, defender_base_hit_chance,
   attacker_max_damage, defender_max_damage, attacker_accuracy, defender_accuracy, attacker_extra_rolls,
   defender_extra_rolls, attacker_damage_per_second, defender_damage_per_second]
