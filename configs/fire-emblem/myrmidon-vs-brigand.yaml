# The myrmidon is fast enough to strike twice, and needs both hits or a critical.
ruleset: fire-emblem
attacker: {name: Myrmidon, health: 22, attack: 14, defence: 5, speed: 12, hit: 100, avoid: 30, crit: 12, crit_avoid: 6}
defender: {name: Brigand, health: 20, attack: 16, defence: 4, speed: 6, hit: 80, avoid: 14, crit: 2, crit_avoid: 1}
