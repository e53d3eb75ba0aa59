# Two characters from their sheets, and a ready-made cleric with better armor, against two trolls.
ruleset: dnd5e
attacker:
  - name: Ranger
    health: 44
    armor_class: 16
    initiative_bonus: 4
    dex_save: 7
    death_saves: true
    weapons: [{name: Longbow, count: 2, ranged: true, attack_bonus: 9, dice: 1d8+1d6, bonus: 4, type: piercing}]
  - name: Sorcerer
    level: 5
    health: 32
    armor_class: 13
    con_save: 5
    death_saves: true
    weapons: [{name: Dagger, attack_bonus: 5, dice: 1d4, bonus: 2, type: piercing}]
    spells: [fire_bolt, shield, magic_missile, fireball]
    slots: [4, 3, 2]
    spell_dc: 15
    spell_attack: 7
  - {unit: cleric, level: 5, armor_class: 19}
defender: 2 troll
tactics: {attacker: weakest, defender: random}
rules: {roll_initiative: true}
simulation: {method: simulate, trials: 1000}    # for finer odds, add --trials 100000
