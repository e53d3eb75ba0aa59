# Reads src/2014/en/5e-SRD-Monsters.json of github.com/5e-bits/5e-database. Put a copy of this map beside that file.
# A monster makes as many attacks as its Multiattack has in melee, each with its first weapon's first kind of damage.
# One with no weapon deals none. Breath weapons and regeneration are left out; the built-in monsters have them.
ruleset: dnd5e
file: 5e-SRD-Monsters.json
where: name != "Hydra" and name != "Violet Fungus"   # Their number of attacks is not fixed.
other_columns: ignore
columns:
  hit_points: health
  xp: cost
  armor_class.1.value: armor_class
  sum(actions.multiattack.actions.melee.count): multiattack
  actions.first.attack_bonus: attack_bonus
  dice(actions.first.damage.first.damage_dice): damage_dice
  bonus(actions.first.damage.first.damage_dice): damage_bonus
  # A weapon for one hand or two lists a choice of damage.
  dice(actions.first.damage.first.from.options.1.damage_dice): damage_dice
  bonus(actions.first.damage.first.from.options.1.damage_dice): damage_bonus
derive:
  attacks: [multiattack, 1]
  initiative_bonus: floor((dexterity - 10) / 2)
  save_bonus: floor((dexterity - 10) / 2)
defaults: {attack_bonus: 0, damage_dice: 0}
