#include "framework/analysis/solve/target.hpp"

#include <fmt/format.h>

#include <cmath>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/document/text.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {

bool Target::met_by(double value) const {
  // A value that misses the bound only by rounding error is on it. Certainty gets no such allowance.
  const bool certain = metric.quantity == Quantity::chance && bound == 1;
  const double slack = certain ? 0 : 1e-12 * std::abs(bound);
  return strict ? margin(value) > slack : margin(value) >= -slack;
}

std::string Target::text() const {
  const bool chance = metric.quantity == Quantity::chance;
  return fmt::format("{} {}{} {:.12g}{}", metric.name, at_least ? ">" : "<", strict ? "" : "=",
                     chance ? 100 * bound : bound, chance ? "%" : "");
}

std::string Target::words() const {
  const std::string_view how = at_least ? (strict ? "above" : "at least") : (strict ? "below" : "at most");
  const std::string typed = text();
  const bool has_unit = metric.quantity == Quantity::duration && !metric.unit.empty();
  return fmt::format("{} to be {}{}{}", metric_phrase(metric), how, typed.substr(typed.rfind(' ')),
                     has_unit ? " " + metric.unit : "");
}

Target read_target(std::span<const MetricInfo> known, std::string_view text) {
  const std::size_t sign = text.find_first_of("<>=");
  if (sign == std::string_view::npos || text[sign] == '=') {
    throw BadInput(fmt::format(
        "the target {} needs one of >=, <=, > and <, as in \"attacker_win>=90%\"; a shell needs the quotes",
        in_quotes(text)));
  }
  const MetricInfo metric = find_metric(known, text.substr(0, sign));
  const bool strict = !text.substr(sign + 1).starts_with('=');
  const Field bound{.name = "the target for " + metric.name,
                    .type = metric.quantity == Quantity::chance ? Type::fraction : Type::real};
  return {.metric = metric,
          .bound = read_value(bound, text.substr(sign + (strict ? 1 : 2))).number,
          .at_least = text[sign] == '>',
          .strict = strict};
}

}  // namespace battlecalc
