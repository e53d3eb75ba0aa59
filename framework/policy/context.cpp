#include "framework/policy/context.hpp"

#include <stdexcept>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {

double Fighter::read(std::size_t index) const {
  if (condition_.empty()) throw BadInput("current health and status exist only during the fight");
  if (reads_ != nullptr) *reads_ |= std::uint64_t{1} << index;
  return condition_[index];
}

double Fighter::status(int index) const {
  if (!condition_.empty() && (index < 0 || index >= std::ssize(condition_) - 1))
    throw std::out_of_range("the ruleset reads status " + std::to_string(index) + ", which the duel lacks");
  return read(static_cast<std::size_t>(index) + 1);
}

Context Context::reversed() const { return {target, self, rules, roll, draws, workings}; }

double Context::draw(std::string_view why) const {
  if (draws == nullptr) throw BadInput(std::string{why} + ", which can be drawn only during the fight");
  return draws->draw(why);
}

Context context_of(const Scenario& scenario, Side side) {
  return {.self = {side, scenario.unit(side).stats},
          .target = {opponent(side), scenario.unit(opponent(side)).stats},
          .rules = scenario.rules};
}

Term::Term(double constant)
    : Term(format_number(constant), [constant](const Context&) { return constant; }) {}

Term::Term(std::string words, std::function<double(const Context&)> value)
    : words_(std::move(words)), value_(std::move(value)) {}

Term own(const std::string& stat) {
  return {stat, [stat](const Context& context) { return context.self[stat]; }};
}

Term targets(const std::string& stat) {
  return {"the target's " + stat, [stat](const Context& context) { return context.target[stat]; }};
}

Term rule(const std::string& name) {
  return {"the " + name, [name](const Context& context) { return context.rules[name]; }};
}

Term percent(const Term& term) {
  return {term.words() + " in 100", [term](const Context& context) { return term(context) / 100; }};
}

}  // namespace battlecalc
