#include "framework/policy/context.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/compiled.hpp"

namespace battlecalc {

void Fighter::note_read(std::size_t index) const {
  if (condition_.empty()) throw BadInput("current health and status exist only during the fight");
  if (reads_ != nullptr) *reads_ |= std::uint64_t{1} << index;
}

double Fighter::health() const {
  note_read(0);
  return health_;
}

double Fighter::status(int index) const {
  if (!condition_.empty() && (index < 0 || index >= std::ssize(condition_) - 1))
    throw std::out_of_range("the ruleset reads status " + std::to_string(index) + ", which the duel lacks");
  note_read(static_cast<std::size_t>(index) + 1);
  return condition_[static_cast<std::size_t>(index) + 1];
}

Fighter Fighter::with_health(double health) const {
  Fighter changed = *this;
  changed.health_ = health;
  return changed;
}

namespace detail {

template <class Visit>
  requires std::predicate<Visit, const Fighter&>
void Scene::visit(const Visit& goes_on) const {
  Fighter fighter;
  for (const Side side : both_sides) {
    fighter.side_ = side;
    fighter.place_ = 1;
    for (const Unit& entry : scenario->sides[side]) {
      if (side == Side::defender && entry.wave != wave) {
        fighter.unit_ += entry.count;
        continue;
      }
      fighter.stats_ = &entry.stats;
      for (int left = entry.count; left > 0; --left, ++fighter.unit_, ++fighter.place_) {
        if (!records.empty()) {
          fighter.condition_ = records.subspan(static_cast<std::size_t>(fighter.unit_) * width, 1 + statuses);
          fighter.health_ = fighter.condition_.front();
        }
        if (reads != nullptr) fighter.reads_ = &reads->of(fighter.unit_ == self, fighter.unit_ == target);
        if (!goes_on(fighter)) return;
      }
    }
  }
}

Context Scene::context(int striker, int struck) const {
  Context context{.self = {}, .target = {}, .rules = scenario->rules, .scene = *this};
  context.scene.self = striker;
  context.scene.target = struck;
  context.scene.visit([&](const Fighter& fighter) {
    if (fighter.unit_ == striker) context.self = fighter;
    if (fighter.unit_ == struck) context.target = fighter;
    return fighter.unit_ < std::max(striker, struck);
  });
  // Even where they are one unit, an answer that read the target would not hold for another.
  if (reads != nullptr) context.target.reads_ = &reads->target;
  return context;
}

Fighter Scene::first(Side side) const {
  if (reads != nullptr) reads->leaders = true;
  Fighter found;
  visit([&](const Fighter& fighter) {
    found = fighter;
    return fighter.side_ != side;
  });
  return found;
}

std::vector<Fighter> Scene::units(Side side, std::optional<bool> standing) const {
  const bool checks = standing && !records.empty();
  if (reads != nullptr && checks) reads->standing[side] = true;
  std::vector<Fighter> found;
  visit([&](const Fighter& fighter) {
    if (fighter.side_ == side && (!checks || (fighter.health_ > 0) == *standing)) found.push_back(fighter);
    return true;
  });
  return found;
}

int Scene::place_of(const Fighter& fighter) { return fighter.place_; }

}  // namespace detail

Context Context::reversed() const { return {target, self, rules, roll, draws, workings, scene}; }

std::vector<Fighter> Context::allies() const { return scene.units(self.side(), true); }

std::vector<Fighter> Context::enemies() const { return scene.units(opponent(self.side()), true); }

double Context::draw(std::string_view why) const {
  if (draws == nullptr) throw BadInput(std::string{why} + ", which can be drawn only during the fight");
  return draws->draw(why);
}

Context context_of(const Scenario& scenario, Side side) {
  int first_defender = 0;
  for (const Unit& entry : scenario.sides.attacker) first_defender += entry.count;
  const Context context = detail::Scene{&scenario}.context(0, first_defender);
  return side == Side::attacker ? context : context.reversed();
}

Term::Term(double constant)
    : Term(format_number(constant), [constant](const Context&) { return constant; }) {}

Term::Term(std::string words, std::function<double(const Context&)> value)
    : words_(std::move(words)), value_(std::move(value)) {}

Term::Term(std::string words, const std::shared_ptr<const detail::TermFormula>& formula)
    : words_(std::move(words)),
      value_([formula](const Context& context) { return formula->mean(context); }),
      formula_(formula) {}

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
