#include "framework/policy/crit.hpp"

#include <fmt/format.h>

#include "framework/model/format.hpp"

namespace battlecalc {

Critical NeverCrits::crit(const Context& /*context*/) { return {}; }

std::string NeverCrits::describe() { return "No attack is critical."; }

Critical Multiplier::crit(const Context& context) const {
  const Critical critical{Probability{chance(context)}, {.damage_factor = factor(context)}};
  if (critical.chance.value() == 0) return critical;
  context.explain("Crit", [&] {
    return fmt::format("{} of attacks, for {} × the damage", format_chance(critical.chance.value()),
                       format_number(critical.modifiers.damage_factor));
  });
  return critical;
}

std::string Multiplier::describe() const {
  return fmt::format("With a chance of {}, the damage is multiplied by {}.", chance.words(), factor.words());
}

Critical ForcedMaximum::crit(const Context& context) const {
  const Critical critical{Probability{chance(context)},
                          {.best_hit_roll = true,
                           .maximum_damage = true,
                           .damage_factor = factor(context),
                           .round_down = round_down}};
  context.explain("Crit", [&] {
    return fmt::format("{} of attacks, for the best hit roll and {} × the maximum damage",
                       format_chance(critical.chance.value()),
                       format_number(critical.modifiers.damage_factor));
  });
  return critical;
}

std::string ForcedMaximum::describe() const {
  return fmt::format("With a chance of {}, an attack takes its best hit roll and deals {} × its maximum{}.",
                     chance.words(), factor.words(), round_down ? ", rounded down" : "");
}

}  // namespace battlecalc
