# Reads src/2014/en/5e-SRD-Monsters.json of github.com/5e-bits/5e-database, or your own monsters in that layout.
# Put a copy of this map beside the file. A monster uses the first routine of its Multiattack, or else its first
# weapon. Spells, traits and effects that only the text describes are not read. For a monster that this map leaves
# out, use the built-in one, which needs no roster.
ruleset: dnd5e
file: 5e-SRD-Monsters.json
other_columns: ignore
missing_columns: ignore
columns:
  hit_points: health
  xp: cost
  armor_class.1.value: armor_class

  actions.first.attack_bonus: attack_bonus
  sum(dice(actions.first.damage.damage_dice)): damage_dice
  sum(bonus(actions.first.damage.damage_dice)): damage_bonus
  actions.3.attack_bonus: second_attack_bonus
  sum(dice(actions.3.damage.damage_dice)): second_damage_dice
  sum(bonus(actions.3.damage.damage_dice)): second_damage_bonus
  # A weapon for one hand or two lists a choice of damage.
  dice(actions.first.damage.1.from.options.1.damage_dice): damage_dice
  bonus(actions.first.damage.1.from.options.1.damage_dice): damage_bonus
  dice(actions.3.damage.1.from.options.1.damage_dice): second_damage_dice
  bonus(actions.3.damage.1.from.options.1.damage_dice): second_damage_bonus

  # Multiattack comes first, and the weapons follow it. It is one routine, or a choice of them.
  actions.1.name: first_action
  actions.2.name: weapon
  actions.3.name: second_weapon
  actions.multiattack.actions.1.action_name: lead
  actions.multiattack.actions.1.count: lead_count
  actions.multiattack.actions.2.action_name: follow
  actions.multiattack.actions.2.count: follow_count
  actions.multiattack.actions.3.action_name: third
  action_options.from.options.1.action_name: lead
  action_options.from.options.1.count: lead_count
  action_options.from.options.1.items.1.action_name: lead
  action_options.from.options.1.items.1.count: lead_count
  action_options.from.options.1.items.2.action_name: follow
  action_options.from.options.1.items.2.count: follow_count
  action_options.from.options.1.items.3.action_name: third

  actions.first.damage.1.choose: versatile
  actions.first.damage.2.damage_dice: extra
  actions.first.damage.2.choose: extra_choice
  actions.3.damage.1.choose: second_versatile
  actions.3.damage.2.damage_dice: second_extra
  actions.3.damage.2.choose: second_extra_choice
  sum(actions.usage.min_value): recharge
  sum(actions.damage.dc.dc_value): saves
  special_abilities.regeneration.name: regenerates
derive:
  attacks: if lead == "" then 1 else if lead == weapon then lead_count else follow_count
  second_attacks: if follow == "" then 0 else if lead == weapon then follow_count else lead_count
  initiative_bonus: floor((dexterity - 10) / 2)
  save_bonus: floor((dexterity - 10) / 2)
defaults: {attack_bonus: 0, damage_dice: 0}
leave_out:
  it has a breath or another power that recharges: recharge != ""
  it regenerates: regenerates != ""
  some of its damage depends on a save: saves != ""
  only the text gives its damage: attack_bonus != "" and damage_dice == ""
  its weapon has a choice of damage, and more damage besides:
    - extra_choice != "" or (versatile != "" and extra != "")
    - follow != "" and (second_extra_choice != "" or (second_versatile != "" and second_extra != ""))
  its Multiattack is not a fixed number of attacks with its first two weapons: >-
    (first_action == "Multiattack" or lead != "") and not (third == "" and lead != "" and lead_count > 0 and (
    (lead == weapon and (follow == "" or follow == second_weapon)) or (lead == second_weapon and follow == weapon)))
