#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/model/table.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc::fixtures {

inline const Registry& games() {
  static const Registry registry = builtin_rulesets();
  return registry;
}

inline Fight fight_from(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  return parse_fight(yaml, "test.yaml", games(), {.overrides = overrides});
}

/// With no chance in it: the attacker deals 25 and the defender 30, so each needs four attacks.
inline Fight plain_duel(const std::vector<std::string>& overrides = {}) {
  return fight_from(R"(
ruleset: theresmore
attacker: {attack: 60, defence: 40, health: 120}
defender: {attack: 70, defence: 35, health: 100}
rules: {variance: 0}
)",
                    overrides);
}

/// `fight` under a ruleset that refuses an attacker whose attack is above `most`.
inline Fight with_attack_at_most(Fight fight, double most) {
  Ruleset strict = *fight.ruleset;
  strict.check = [most](const Scenario& scenario) {
    const bool sound = scenario.unit(Side::attacker).stats["attack"] <= most;
    return sound ? std::vector<Problem>{} : std::vector<Problem>{{.message = "too sharp"}};
  };
  fight.ruleset = std::make_shared<const Ruleset>(std::move(strict));
  return fight;
}

inline std::vector<Cell> cells(const Table& table, const std::string& column) {
  const auto place = std::ranges::find(table.columns, column, &Column::name) - table.columns.begin();
  std::vector<Cell> found;
  found.reserve(table.rows.size());
  for (const Row& row : table.rows) found.push_back(row.at(static_cast<std::size_t>(place)));
  return found;
}

template <class T>
std::vector<T> values(const Table& table, const std::string& column) {
  std::vector<T> found;
  for (const Cell& cell : cells(table, column)) found.push_back(std::get<T>(cell));
  return found;
}

inline std::vector<double> numbers(const Table& table, const std::string& column) {
  return values<double>(table, column);
}

inline std::vector<std::string> words(const Table& table, const std::string& column) {
  return values<std::string>(table, column);
}

inline auto are_near(const std::vector<double>& expected) {
  return testing::Pointwise(testing::DoubleNear(1e-7), expected);
}

/// The message of the BadInput that `work` throws.
template <std::invocable Work>
std::string complaint(const Work& work) {
  try {
    work();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no complaint";
}

}  // namespace battlecalc::fixtures
