# The damage of one hit, by `self` on `target`. Each step rounds down unless it says otherwise.
tables:
  chart: {file: types.csv}

let:
  # Roost takes away the Flying type, and leaves a pure Flying type Normal.
  roosted(type): if type != flying then type else if target.type2 == none then normal else none
  cell(move, type): >-
    if move.effect == freeze_dry and type == water then 2
    else chart(move.type, if target.is_roosting then roosted(type) else type)
  type_factor(move): >-
    if move.type == ground and target.ability == levitate then 0
    else cell(move, target.type1) * cell(move, target.type2)

  is_doubled(move): (move.effect == facade and self.status != none) or (move.effect == hex and target.status != none)
  by_technician(power): times_if(self.ability == technician and power <= 60, power, 3 / 2)
  power(move): by_technician(times_if(is_doubled(move), move.power, 2))

  attack_stat(move): >-
    if move.effect == foul_play then target.attack
    else if move.attack_stat == atk then self.attack
    else if move.attack_stat == def then self.defence
    else self.special_attack
  attack_stage(move): >-
    if target.ability == unaware then 0
    else if move.effect == foul_play then target.stage_atk
    else if move.attack_stat == atk then self.stage_atk
    else if move.attack_stat == def then self.stage_def
    else self.stage_spa
  has_guts: self.ability == guts and self.status != none
  attack_factor(move): >-
    (if self.item == (if move.category == physical then choice_band else choice_specs) then 3 / 2 else 1)
    * (if move.category == physical and has_guts then 3 / 2 else 1)
    * (if move.category == physical and self.ability == huge_power then 2 else 1)
    * (if move.type in [fire, ice] and target.ability == thick_fat then 1 / 2 else 1)
  staged_attack(move, critical): staged(attack_stat(move), if critical then max(0, attack_stage(move)) else attack_stage(move))
  # To the nearest whole number, with a half going down.
  full_attack(move, critical): max(1, ceil(staged_attack(move, critical) * attack_factor(move) - 1 / 2))

  defence_stat(move): if move.defence_stat == def then target.defence else target.special_defence
  defence_stage(move): if ignores_foes_stages(move) then 0 else if move.defence_stat == def then target.stage_def else target.stage_spd
  is_bolstered(move): (target.item == assault_vest and move.defence_stat == spd) or (target.item == eviolite and target.can_evolve)
  staged_defence(move, critical): staged(defence_stat(move), if critical then min(0, defence_stage(move)) else defence_stage(move))
  full_defence(move, critical): max(1, times_if(is_bolstered(move), staged_defence(move, critical), 3 / 2))

  base_damage(move, critical): >-
    floor(floor(floor(2 * self.level / 5 + 2) * power(move) * full_attack(move, critical) / full_defence(move, critical)) / 50) + 2
  rolled(move, critical, roll): floor(times_if(critical, base_damage(move, critical), 3 / 2) * roll / 100)
  with_stab(move, amount): times_if(move.type != none and move.type in self.types, amount, if self.ability == adaptability then 2 else 3 / 2)
  with_burn(move, amount): >-
    times_if(move.category == physical and self.status == burn and self.ability != guts and move.effect != facade, amount, 1 / 2)

  # In 4096ths.
  item_factor(move): if self.item == life_orb then 5324 else if self.item == expert_belt and type_factor(move) > 1 then 4915 else 4096
  last_factor(move): if target.ability == multiscale and target.is_unhurt then ceil(item_factor(move) / 2) else item_factor(move)
  with_last_factor(move, amount): max(1, floor((amount * last_factor(move) + 2047) / 4096))

  hit_damage(move, critical, roll): >-
    if move.effect == level_damage then self.level
    else with_last_factor(move, with_burn(move, floor(with_stab(move, rolled(move, critical, roll)) * type_factor(move))))

  endures: self.ability == sturdy or (self.item == focus_sash and not self.has_used_item)
