#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "rulesets/cursebreaker/parts.hpp"

namespace battlecalc::rulesets::curse {
namespace {

/// The stats that a style of attack uses.
struct Style {
  std::string_view skill;
  std::string_view accuracy;
  std::string_view damage;
  std::string_view protection;
  bool skill_adds_accuracy = true;
  bool casts = false;
};

Style style_of(const Fighter& fighter) {
  const std::string& style = fighter.stats().text("style");
  if (style == "ranged") return {"archery", "ranged_accuracy", "ranged_damage", "ranged_protection"};
  if (style == "spell") return {"magic", "spell_accuracy", "spell_damage", "spell_resistance", true, true};
  return {"swordsmanship", "melee_accuracy", "melee_damage", "melee_protection", style != "plain"};
}

}  // namespace

double accuracy(const Context& context) {
  const Style style = style_of(context.self);
  const double gear = context.self[style.accuracy];
  const double level = style.skill_adds_accuracy ? context.self[style.skill] : 0;
  const double total = std::max(1.0, gear + level);
  context.explain("Accuracy", [&] {
    const std::string skill = style.skill_adds_accuracy ? fmt::format(" + {} {}", level, style.skill) : "";
    return fmt::format("max(1, {} gear{}) = {}", gear, skill, total);
  });
  return total;
}

double protection(const Context& context) { return context.target[style_of(context.self).protection]; }

double max_damage(const Context& context) {
  if (const Value* given = context.self.stats().find("max_damage")) return given->number;
  const Style style = style_of(context.self);
  const double level = context.self[style.skill];
  const double gear = context.self[style.damage];
  const double spell = style.casts ? true_floor(2 + 0.8 * context.self["spell_level"]) : 0;
  const double total = std::max(1.0, 1 + std::floor(level / 2) + gear + spell);
  context.explain("Max damage", [&] {
    return fmt::format("max(1, 1 + floor({} {} / 2) + {} gear{}) = {}", level, style.skill, gear,
                       style.casts ? fmt::format(" + {} spell", spell) : "", total);
  });
  return total;
}

double extra_rolls(const Context& context) {
  constexpr int most = 10;
  const double lead = accuracy(context) - protection(context);
  int extra = 0;
  while (extra < most && lead >= 10 << extra) ++extra;
  context.explain("Extra rolls",
                  [&] { return fmt::format("a lead of {} reaches {} of 10, 20, 40, …", lead, extra); });
  return extra;
}

// The game draws a whole number from 0 to 100, which has 101 values.
double crit_chance(const Context& context) {
  return std::clamp(2 + context.self["critical_strike"], 0.0, 101.0) / 101;
}

}  // namespace battlecalc::rulesets::curse
