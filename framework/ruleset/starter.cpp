#include "framework/ruleset/starter.hpp"

#include <algorithm>

#include "framework/document/text.hpp"
#include "framework/model/file_version.hpp"

namespace battlecalc {
namespace {

constexpr std::string_view starter_body =
    R"(summary: A d20 to hit, a weapon's dice for damage, and a 20 that doubles them

# What a scenario says of each unit. The types are whole, real, fraction, flag,
# choice, dice and word, and {list_of: TYPE} is a list. A stat with no default must
# be given. Examples are for the attacker and the defender. Roles let battlecalc
# compare this game with others.
stats:
  health: {type: whole, min: 1, role: health, example: [30, 34]}
  attack: {type: whole, role: attack, example: [5, 3], help: Added to the d20}
  armour: {type: whole, role: defence, example: [14, 13], help: The roll to reach}
  weapon: {type: dice, default: 1d8}

# What a scenario says of the whole fight. Formulas call it rules.crit_factor.
rules:
  crit_factor: {type: real, min: 1, default: 2}

# Names for formulas. A named roll is made once an attack, so hit and crit
# below see the same d20. `self` is the unit that strikes, and `target` the other.
let:
  die: d20

hit: die == 20 or die + self.attack >= target.armour   # a condition, or a chance
crit: die == 20
damage: if crit then floor(self.weapon * rules.crit_factor) else self.weapon

# Or alternating, simultaneous, or {policy: timed, interval: 2.5}.
schedule: {policy: rounds, attacks: 1}

# To go further, take the # from any of these. docs/steps.md teaches each.
# A value that changes in a fight:
# status:
#   fury: {type: whole, max: 3, default: 0}
# Something that a unit has for a while:
# conditions:
#   poison: {lasts: 3, words: poisoned, triggers: {turn_start: {harm_self: 1}}}
# What else an attack does:
# effects:
#   - {when: crit, give_target: poison}
# What a unit does in place of its attack, or when something happens:
# actions:
#   flurry: {uses: 1, steps: [{repeat: d3, do: attack}]}
# triggers:
#   hatch: {event: fall, when: not self.is_summoned, steps: [{summon: self, with: {health: 1}}]}
# The answer in the game's own words:
# metrics:
#   wounds: {at_end: self.starting_health - self.health}
# sentence: "{attacker} wins {attacker_win} of fights, and a bad one costs {wounds_p90} health."

# Answers that you know. `battlecalc check` runs them, on top of the examples.
checks:
  - attacker: {attack: 5}
    defender: {armour: 16}
    expect: {attacker_hit_chance: 50%, attacker_crit_chance: 5%}
)";

std::string as_yaml_text(std::string_view text) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || is_digit(letter) || letter == '-' || letter == '_';
  };
  if (!text.empty() && text.front() != '-' && text != "null" && std::ranges::all_of(text, is_plain)) {
    return std::string{text};
  }
  std::string quoted = "'";
  for (const char letter : printable(text)) quoted.append(letter == '\'' ? 2 : 1, letter);
  return quoted + '\'';
}

}  // namespace

std::string starter_ruleset(std::string_view name) {
  return "# A battlecalc ruleset. Check it with `battlecalc check FILE`, and use it in a\n"
         "# scenario with `ruleset: ./FILE`. The reference is docs/ruleset-language.md.\n"
         "version: " +
         std::to_string(newest_file_version) + "\nname: " + as_yaml_text(name) + '\n' +
         std::string{starter_body};
}

}  // namespace battlecalc
