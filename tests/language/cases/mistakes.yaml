name: A procedure runs itself
ruleset:
  extends: ../one-turn.yaml
  procedures: {a: [{run: b}], b: [{run: a}]}
  steps: {run: a}
attacker: {}
defender: {}
# refused: the procedure 'a' runs itself
---
name: A loop never ends
ruleset:
  extends: ../one-turn.yaml
  steps: {while: target.health > 0, do: {harm_target: 0}}
attacker: {}
defender: {}
# refused: this loop does not end
---
name: A loop that rolls never ends
ruleset:
  extends: ../one-turn.yaml
  status: {x: 0}
  steps: {while: self.x < 7, do: {self.x: d6}}
attacker: {}
defender: {}
# refused: this loop does not end
---
name: Summons never end
ruleset:
  extends: ../one-turn.yaml
  steps: {while: true, do: {summon: {health: 1}}}
attacker: {}
defender: {}
# refused: this summons units without end
---
name: Each newcomer is of a new kind
ruleset:
  extends: ../one-turn.yaml
  steps: {summon: self, with: {n: self.n + 1}}
attacker: {}
defender: {}
# refused: :4:11: this summons more kinds of unit
---
name: Summons breed from round to round
ruleset:
  extends: ../brawl.yaml
  steps: {summon: self}
  schedule: rounds
attacker: {}
defender: {}
# refused: this summons units without end
---
name: An event raises itself
ruleset:
  extends: ../one-turn.yaml
  triggers: {echo: {event: shout, steps: {raise: shout}}}
  steps: {raise: shout}
attacker: {}
defender: {}
# refused: echo
---
name: Thorns answer thorns
ruleset:
  extends: ../one-turn.yaml
  triggers: {thorns: {event: damaged, steps: [{heal_self: 1}, {for: other, do: {harm_target: 1}}]}}
  damage: 1
attacker: {}
defender: {}
# refused: thorns
---
name: A misspelt step
ruleset:
  extends: ../one-turn.yaml
  steps: [{harm_targt: 1}]
attacker: {}
defender: {}
# refused: :4:12: unknown key 'harm_targt' in a step; did you mean 'harm_target'?
---
name: A misspelt word
ruleset:
  extends: ../one-turn.yaml
  steps: [stpo]
attacker: {}
defender: {}
# refused: did you mean 'stop'?
---
name: A misspelt condition
ruleset:
  extends: ../one-turn.yaml
  conditions: {burn: {}}
  steps: {give_target: brun}
attacker: {}
defender: {}
# refused: unknown condition 'brun'; did you mean 'burn'?
---
name: A misspelt procedure
ruleset:
  extends: ../one-turn.yaml
  procedures: {bite: []}
  steps: {run: bight}
attacker: {}
defender: {}
# refused: unknown procedure 'bight'
---
name: A misspelt event
ruleset:
  extends: ../one-turn.yaml
  triggers: {t: {event: ally_fall, steps: []}}
attacker: {}
defender: {}
# refused: did you mean 'ally_falls'?
---
name: A misspelt group
ruleset:
  extends: ../one-turn.yaml
  steps: {for: enemys, do: []}
attacker: {}
defender: {}
# refused: did you mean 'enemies'?
---
name: Nobody hears an event
ruleset:
  extends: ../one-turn.yaml
  steps: {raise: shout}
attacker: {}
defender: {}
# refused: no trigger has the event 'shout'
---
name: A companion stands alone
ruleset:
  extends: ../one-turn.yaml
  steps: {then: stop}
attacker: {}
defender: {}
# refused: 'then' goes with 'if'
---
name: A stat is set
ruleset:
  extends: ../one-turn.yaml
  steps: {self.attack: 3}
attacker: {}
defender: {}
# refused: add 'attack: self.attack' under 'status'
---
name: A name is used outside its steps
ruleset:
  extends: ../one-turn.yaml
  steps: [{if: true, then: {let: {x: 1}}}, {harm_target: x}]
attacker: {}
defender: {}
# refused: unknown name 'x'
---
name: A let uses a name of a step
ruleset:
  extends: ../one-turn.yaml
  let: {half: die / 2}
  steps: [{let: {die: d6}}, {harm_target: half}]
attacker: {}
defender: {}
# refused: give the 'let' a parameter, as in half(die)
---
name: Too many separate stacks
ruleset:
  extends: ../one-turn.yaml
  conditions: {b: {stacks: separate, lasts: 9}}
  steps: {repeat: 2, do: {give_target: {b: 600}}}
attacker: {}
defender: {}
# refused: :5:27: a list past the limit of 1000 items
---
name: A procedure lacks an argument
ruleset:
  extends: ../one-turn.yaml
  procedures: {zap(a): []}
  steps: {run: zap}
attacker: {}
defender: {}
# refused: wrong number of arguments; write zap(a)
---
name: A brace is not closed
ruleset:
  extends: ../one-turn.yaml
  steps: {say: "takes {self.n"}
attacker: {}
defender: {}
# refused: this '{' is never closed
---
name: A count is not whole
ruleset:
  extends: ../one-turn.yaml
  steps: {repeat: 1.5, do: []}
attacker: {}
defender: {}
# refused: expected a whole number
---
name: A summoned stat changes
ruleset:
  extends: ../one-turn.yaml
  steps: {summon: {health: target.health}}
attacker: {}
defender: {}
# refused: must follow from stats alone
---
name: A midway condition has no fixed time
ruleset:
  extends: ../one-turn.yaml
  conditions: {burn: {lasts: d3}}
attacker: {status: [burn]}
defender: {}
# refused: 'lasts' is missing
---
name: A midway condition is unknown
ruleset:
  extends: ../one-turn.yaml
  conditions: {burn: {}}
attacker: {status: [brun]}
defender: {}
# refused: did you mean 'burn'?
