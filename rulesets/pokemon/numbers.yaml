# Stats, stages and shares of health.
let:
  grown(base, iv, ev): floor((2 * base + iv + floor(ev / 4)) * self.level / 100)
  by_nature(stat): if self.nature.raises == stat then 110 else if self.nature.lowers == stat then 90 else 100
  stat_of(stat, base, iv, ev): floor((grown(base, iv, ev) + 5) * by_nature(stat) / 100)

  max_health: grown(self.base_hp, self.iv_hp, self.ev_hp) + self.level + 10
  attack: stat_of("atk", self.base_atk, self.iv_atk, self.ev_atk)
  defence: stat_of("def", self.base_def, self.iv_def, self.ev_def)
  special_attack: stat_of("spa", self.base_spa, self.iv_spa, self.ev_spa)
  special_defence: stat_of("spd", self.base_spd, self.iv_spd, self.ev_spd)
  unstaged_speed: stat_of("spe", self.base_spe, self.iv_spe, self.ev_spe)

  staged(stat, stage): if stage == 0 then stat else floor(stat * max(2, 2 + stage) / max(2, 2 - stage))
  # The number, times a fraction and rounded down, if the condition holds.
  times_if(holds, number, fraction): if holds then floor(number * fraction) else number
  scarfed_speed: times_if(self.item == choice_scarf, staged(self.unstaged_speed, self.stage_spe), 3 / 2)
  speed: times_if(self.status == paralysis, self.scarfed_speed, 1 / 2)

  stands: self.health > 0
  is_unhurt: self.health == self.max_health
  share(parts): max(1, floor(self.max_health / parts))
  percent_of(amount, percent): max(1, round(amount * percent / 100))
  types: "[self.type1, self.type2]"

status:
  stage_atk: {type: whole, min: -6, max: 6, default: self.stage_atk, quiet: true}
  stage_def: {type: whole, min: -6, max: 6, default: self.stage_def, quiet: true}
  stage_spa: {type: whole, min: -6, max: 6, default: self.stage_spa, quiet: true}
  stage_spd: {type: whole, min: -6, max: 6, default: self.stage_spd, quiet: true}
  stage_spe: {type: whole, min: -6, max: 6, default: self.stage_spe, quiet: true}
  stage_accuracy: {type: whole, min: -6, max: 6, default: self.stage_accuracy, quiet: true}
  stage_evasion: {type: whole, min: -6, max: 6, default: self.stage_evasion, quiet: true}

procedures:
  change_stages(atk, def, spa, spd, spe, accuracy, evasion):
    - {when: atk != 0, self.stage_atk: self.stage_atk + atk, say: "has its Attack at stage {self.stage_atk}"}
    - {when: def != 0, self.stage_def: self.stage_def + def, say: "has its Defence at stage {self.stage_def}"}
    - {when: spa != 0, self.stage_spa: self.stage_spa + spa, say: "has its Sp. Atk at stage {self.stage_spa}"}
    - {when: spd != 0, self.stage_spd: self.stage_spd + spd, say: "has its Sp. Def at stage {self.stage_spd}"}
    - {when: spe != 0, self.stage_spe: self.stage_spe + spe, say: "has its Speed at stage {self.stage_spe}"}
    - {when: accuracy != 0, self.stage_accuracy: self.stage_accuracy + accuracy, say: "has its accuracy at stage {self.stage_accuracy}"}
    - {when: evasion != 0, self.stage_evasion: self.stage_evasion + evasion, say: "has its evasiveness at stage {self.stage_evasion}"}
