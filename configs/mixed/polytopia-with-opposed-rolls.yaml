# What would Polytopia be if blows could miss, by Cursebreaker's opposed rolls?
ruleset:
  name: polytopia-with-opposed-rolls
  summary: Polytopia with Cursebreaker's opposed rolls
  extends: polytopia
  stats:
    accuracy: {min: 1, default: 50, help: The top of the hit roll}
    protection: {default: 25, help: The top of the roll against it}
  hit: {policy: opposed_rolls, accuracy: self.accuracy, protection: target.protection, unprotected_top: 2}

attacker: {name: Archer, attack: 3, defence: 1, health: 5, stars: 10, accuracy: 80, protection: 20}
defender: {name: Warrior, attack: 3, defence: 2, health: 5, accuracy: 40, protection: 40}
