#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <sstream>

#include "framework/config/scenario/example.hpp"
#include "framework/model/fields.hpp"
#include "rulesets/builtin.hpp"

namespace battlecalc {

inline const Registry& registry() {
  static const Registry all = builtin_rulesets();
  return all;
}

inline bool is_number(const Field& field) {
  return field.type == Type::whole || field.type == Type::real || field.type == Type::fraction;
}

/// The nearest value that the field allows.
inline double allowed(const Field& field, double value) {
  if (field.type == Type::whole) value = std::round(value);
  if (field.above && value <= *field.above) value = *field.above + 1;
  const bool fraction = field.type == Type::fraction;
  return std::clamp(value, field.min.value_or(fraction ? 0 : -max_stat),
                    field.max.value_or(fraction ? 1 : max_stat));
}

/// One built-in ruleset, and ways to make scenarios for it from its schema alone.
class EveryRuleset : public testing::TestWithParam<std::string> {
 protected:
  /// Changes `stats`, a part of `scenario`, unless the ruleset's own checks forbid it.
  bool try_set(const Scenario& scenario, Stats& stats, const Field& field, const Value& value) const {
    const Stats before = stats;
    stats.set(field.name, value);
    const bool is_refused = ruleset.voice.refuse && !ruleset.voice.refuse(scenario).empty();
    if (!is_refused && (!ruleset.check || ruleset.check(scenario).empty())) return true;
    stats = before;
    return false;
  }

  /// Holds `property` to a few scenarios: the example, with about half of its values changed.
  void check(const std::function<void(const Scenario&)>& property) const {
    rc::detail::TestParams few;
    few.seed = 1;
    few.maxSuccess = 12;
    few.disableShrinking = true;
    const auto result =
        rc::detail::checkTestable([&] { property(any_scenario()); }, rc::detail::TestMetadata{}, few);
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
  }

  const Ruleset& ruleset = *registry().at(GetParam());
  const Scenario example = example_scenario(ruleset);

 private:
  static std::size_t below(std::size_t end) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, end));
  }

  void vary(const Scenario& scenario, Stats& stats, const std::vector<Field>& fields) const {
    for (const Field& field : fields) {
      const Value* value = stats.find(field.name);
      if (value == nullptr || below(2) == 0) continue;
      if (!field.names.empty()) {
        try_set(scenario, stats, field, field.names[below(field.names.size())]);
      } else if (field.type == Type::flag) {
        try_set(scenario, stats, field, below(2));
      } else if (is_number(field)) {
        try_set(scenario, stats, field,
                allowed(field, value->number * static_cast<double>(4 + below(9)) / 8));
      }
    }
  }

  Scenario any_scenario() const {
    Scenario scenario = example;
    for (const Side side : both_sides) {
      for (Unit& unit : scenario.sides[side]) vary(scenario, unit.stats, ruleset.schema.stats);
    }
    vary(scenario, scenario.rules, ruleset.schema.rules);
    return scenario;
  }
};

}  // namespace battlecalc
