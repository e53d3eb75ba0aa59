#include "framework/policy/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "framework/model/format.hpp"
#include "framework/policy/opening.hpp"
#include "framework/policy/situation.hpp"

namespace battlecalc {
namespace {

std::string damage_in_words(const Distribution& damage) {
  if (damage.min() == damage.max()) return format_number(damage.min());
  return fmt::format("{} to {}", format_number(damage.min()), format_number(damage.max()));
}

/// The shared roll that most often makes an ordinary hit, to serve as the worked example.
std::vector<double> telling_roll(const DuelSlots& duel, Context context) {
  const auto rolls = duel.shared_roll(context);
  context.workings = nullptr;
  std::vector<double> best;
  double best_chance = -1;
  for (const auto& [chance, roll] : rolls) {
    context.roll = roll;
    const double ordinary = duel.crit.ask(context).chance.complement().value();
    const double hits = ordinary > 0 ? chance * ordinary * duel.hit.ask(context, {}).value() : 0;
    if (hits > best_chance) std::tie(best, best_chance) = std::pair{roll, hits};
  }
  return best;
}

void explain_policies(const DuelSlots& duel, const Context& context) {
  if (duel.hit.ask(context, {}).value() > 0) duel.damage.ask(context, {});
  Critical critical = duel.crit.ask(context);
  if (critical.chance.value() == 0) return;

  Context quiet = context;
  quiet.workings = nullptr;
  critical.modifiers.critical = true;
  const double lands = duel.hit.ask(quiet, critical.modifiers).value();
  context.explain("A critical", [&] {
    if (lands == 0) return std::string{"never lands"};
    return fmt::format("lands {} of the time and deals {}", format_chance(lands),
                       damage_in_words(landed_damage(duel, quiet, critical.modifiers)));
  });
}

}  // namespace

std::vector<Working> explain_strike(const DuelSlots& duel, const Scenario& scenario, Side side) {
  Opening opening{duel, scenario};
  if (!opening.may_strike(side)) return {{"In all", "it makes no attack of its own"}};
  Situation situation{duel, scenario, opening.conditions};
  std::vector<Working> workings;
  Context context = situation.context(side);
  context.workings = &workings;
  const std::vector<double> roll = duel.shared_roll ? telling_roll(duel, context) : std::vector<double>{};
  context.roll = roll;
  explain_policies(duel, context);

  // A term that several policies use has explained itself each time.
  std::vector<Working> lines;
  for (Working& working : workings) {
    if (std::ranges::find(lines, working) == lines.end()) lines.push_back(std::move(working));
  }
  if (const auto& strike = opening.attack(side).strike) {
    lines.push_back(
        {"In all", fmt::format("{} of attacks land, for {} damage an attack on average",
                               format_chance(strike->hit_chance()), format_number(strike->damage().mean()))});
  } else {
    lines.push_back({"In all", "this is one of many ways that the attack's real-valued rolls may fall"});
  }
  return lines;
}

}  // namespace battlecalc
