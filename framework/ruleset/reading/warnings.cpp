#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "framework/chance/rounding.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/format.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/reading/parts.hpp"

namespace battlecalc::reading {
namespace {

/// What to say of a unit before the fight, or "".
using UnitWarning = std::function<std::string(const Context&)>;

UnitWarning read_warning(const Node& node, Compilation& compilation) {
  const Section section{node, "a warning", {"when", "say"}, compilation};
  const Node* when = section.required("when");
  const Node* say = section.required("say");
  if (when == nullptr || say == nullptr) return {};
  return [condition = bind_alone(compilation.read_formula(*when), {Kind::condition, Stage::before_fight},
                                 compilation),
          words = compilation.read_text(*say)](const Context& context) {
    return value_of(condition, context.frame()) != 0 ? words : "";
  };
}

UnitWarning warning_of_bounds(const Field& stat, const Formula& fallback) {
  return [stat, fallback](const Context& context) -> std::string {
    if (context.self.stats().find(stat.name) != nullptr) return {};
    double value = value_of(fallback, context.frame());
    // 0.1 * 3 is within a bound of 0.3.
    for (const std::optional<double> mark : {least_value(stat), greatest_value(stat), {std::round(value)}}) {
      if (mark && nearly_equal(value, *mark)) value = *mark;
    }
    const bool is_within =
        value >= least_value(stat).value_or(value) && value <= greatest_value(stat).value_or(value) &&
        (!stat.above || value > *stat.above) && (stat.type != Type::whole || value == true_floor(value));
    if (is_within) return {};
    return fmt::format("the default of {} comes to {}, but it should be {}", in_quotes(stat.name),
                       format_number(value), describe_values(stat));
  };
}

/// Why a unit's default of one stat will not do, or "".
struct BoundsCheck {
  std::string stat;
  UnitWarning fault;
};

/// A ruleset's check is shown one unit a side.
void add_broken_bounds(const std::vector<BoundsCheck>& checks, const Scenario& duel,
                       const std::shared_ptr<const Words>& known, std::vector<Problem>& problems) {
  Prelude prelude{duel, known};
  for (const Side side : both_sides) {
    for (const auto& [stat, fault] : checks) {
      std::string words;
      try {
        words = fault(Context{prelude.frame_of(side)});
      } catch (const BadInput&) {
        continue;  // The fight says so, if it needs that value.
      }
      if (words.empty()) continue;
      problems.push_back(
          {.message = fmt::format("{}; give the unit its own, or put clamp() or floor() around "
                                  "the default{}",
                                  words, or_the_old_reading),
           .path = fmt::format("{}.{}", name_of(side), stat)});
    }
  }
}

void warn_of_units(const std::vector<UnitWarning>& checks, const Scenario& scenario,
                   const std::shared_ptr<const Words>& known, std::vector<std::string>& warnings) {
  Prelude prelude{scenario, known};
  for (const Entry& entry : prelude.cast().entries) {
    if (entry.count == 0) continue;
    for (const UnitWarning& check : checks) {
      std::string words;
      try {
        words = check(Context{prelude.frame_of(entry)});
      } catch (const BadInput&) {
        continue;  // The fight says so, if it needs that value.
      }
      if (words.empty()) continue;
      words = (entry.unit->name.empty() ? "the " + std::string{name_of(entry.side)} : entry.unit->name) +
              ": " + words;
      if (std::ranges::count(warnings, words) == 0) warnings.push_back(std::move(words));
    }
  }
}

}  // namespace

void compile_warnings(const Node* warnings, Compilation& compilation, Ruleset& ruleset) {
  std::vector<UnitWarning> checks;
  for (const Node& item : compilation.items(warnings)) checks.push_back(read_warning(item, compilation));
  std::vector<BoundsCheck> bounds;
  for (const auto& [name, fallback] : compilation.defaults) {
    const Field& stat = *find_field(compilation.schema.stats, name);
    if (!is_numeric(stat)) continue;
    UnitWarning fault =
        warning_of_bounds(stat, bind_alone(fallback, {Kind::number, Stage::before_fight}, compilation));
    if (compilation.loose_defaults.contains(name)) {
      checks.push_back(std::move(fault));
    } else {
      bounds.push_back({name, std::move(fault)});
    }
  }
  if (!bounds.empty()) {
    ruleset.check = [earlier = ruleset.check, bounds = std::move(bounds),
                     words = compilation.words](const Scenario& duel) {
      std::vector<Problem> problems = earlier ? earlier(duel) : std::vector<Problem>{};
      add_broken_bounds(bounds, duel, words, problems);
      return problems;
    };
  }
  if (checks.empty()) return;
  ruleset.warn = [earlier = ruleset.warn, checks = std::move(checks), words = compilation.words](
                     const Scenario& scenario, const Result& result) {
    std::vector<std::string> found = earlier ? earlier(scenario, result) : std::vector<std::string>{};
    warn_of_units(checks, scenario, words, found);
    return found;
  };
}

}  // namespace battlecalc::reading
