# What would TheresMore be with Polytopia's crits? The ruleset is written in place;
# it could as well be a file of its own.
ruleset:
  name: theresmore-with-crits
  summary: TheresMore with Polytopia's crits
  extends: theresmore
  stats:
    stars: {min: 0, max: 100, default: 0, help: "Crit chance, in percent"}
  crit: {policy: multiplier, chance: self.stars / 100, factor: 1.5}

attacker: {name: Knight, attack: 60, defence: 40, health: 120, stars: 10}
defender: {name: Orc, attack: 70, defence: 35, health: 100, stars: 30}
rules: {variance: 15%}
