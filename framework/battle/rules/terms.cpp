#include "framework/battle/rules/terms.hpp"

#include <fmt/format.h>

#include <cmath>

#include "framework/document/errors.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/format.hpp"
#include "framework/model/schedule.hpp"

namespace battlecalc::battle {

Distribution distribution_of(const Term& term, const Context& context) {
  const formula::Formula* written = term.formula();
  if (written == nullptr) return Distribution{term(context)};
  return formula::Evaluator{*written->program, context.frame()}.distribution(written->root);
}

double measure_of(const Term& term, const Context& context) {
  try {
    return term(context);
  } catch (const BadInput&) {
    return NAN;
  }
}

void reject(const Term& term, const Context& context, const std::string& cause) {
  if (term.formula() == nullptr) throw BadInput(cause + ", for " + term.words());
  formula::Evaluator evaluator{*term.formula()->program, context.frame()};
  formula::reject(*term.formula(), evaluator, cause);
}

std::string fault_of_count(double value, double most) {
  if (value >= 0 && value <= most && is_whole_number(value)) return {};
  return fmt::format("expected a whole number from 0 to the limit of {}, not {}", most, format_number(value));
}

std::string fault_of_time(double seconds, bool may_be_zero) {
  if (seconds >= (may_be_zero ? 0 : 1.0 / Time::ticks_per_second) && seconds <= Time::max_seconds) return {};
  return fmt::format("expected a time {} to the limit of {} seconds, not {}",
                     may_be_zero ? "from 0" : "above 0 and up", Time::max_seconds, format_number(seconds));
}

}  // namespace battlecalc::battle
