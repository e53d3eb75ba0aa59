#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "framework/analysis/plan/plan.hpp"
#include "framework/config/load.hpp"
#include "framework/engine/run.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc::armies_test {

inline const Registry& games() {
  static const Registry registry = builtin_rulesets();
  return registry;
}

/// A fight from its sides as YAML; the attacker's list needs no brackets.
inline Fight fight_of(std::string_view ruleset, std::string_view attackers, std::string_view defender,
                      std::string_view rules = "{}") {
  Fight fight = parse_fight(fmt::format("ruleset: {}\nattacker: [{}]\ndefender: {}\nrules: {}\n", ruleset,
                                        attackers, defender, rules),
                            "fight.yaml", games());
  fight.settings.distributions = false;
  return fight;
}

inline Fight polytopia(std::string_view attackers, std::string_view defender) {
  return fight_of("polytopia-game", attackers, defender);
}

inline Fight theresmore(std::string_view player, std::string_view enemy,
                        std::string_view difficulty = "normal") {
  return fight_of("theresmore-game", player, enemy, fmt::format("{{difficulty: {}}}", difficulty));
}

inline Result result_of(const Fight& fight) { return run(*fight.ruleset, fight.scenario, fight.settings); }

inline double metric(const Result& result, std::string_view name) { return result.metrics[name].value(); }

inline Commentary commentary_of(const Fight& fight) {
  return fight.ruleset->comment(*fight.ruleset, fight.scenario, result_of(fight));
}

/// The message of the BadInput that `action` throws.
template <std::invocable Action>
std::string complaint(const Action& action) {
  try {
    action();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no complaint";
}

}  // namespace battlecalc::armies_test
