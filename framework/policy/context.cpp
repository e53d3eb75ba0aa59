#include "framework/policy/context.hpp"

#include <stdexcept>
#include <tuple>
#include <utility>

#include "framework/document/errors.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {

using formula::Frame;
using formula::Reads;

Side Fighter::side() const { return frame_->board->side_of(unit_); }

const Stats& Fighter::stats() const {
  if (reads_ != nullptr) *reads_ |= Reads::stats;
  return frame_->board->entry(unit_).unit->stats;
}

double Fighter::word(std::size_t index) const {
  if (record_ == nullptr) throw BadInput("current health and status exist only during the fight");
  if (reads_ != nullptr) *reads_ |= Reads::bit_of(index);
  return record_[index];
}

double Fighter::status(int index) const {
  if (record_ == nullptr) return word(0);
  const std::vector<std::size_t>& words = frame_->board->layout.word_of;
  if (index < 0 || index >= std::ssize(words))
    throw std::out_of_range("the ruleset reads status " + std::to_string(index) + ", which the duel lacks");
  const auto status = static_cast<std::size_t>(index);
  if (words[status] != 0) return word(words[status]);
  stats();
  return frame_->board->entry(unit_).statuses[status];
}

Context::Context(const Frame& frame, std::shared_ptr<const void> owner)
    : self(frame, frame.self, frame.self_record, frame.reads != nullptr ? &frame.reads->self : nullptr),
      target(frame, frame.target, frame.target_record,
             frame.reads != nullptr ? &frame.reads->target : nullptr),
      rules(frame.board->cast.scenario->rules),
      roll(frame.roll),
      owner_(std::move(owner)) {}

Context Context::reversed() const {
  Context other = *this;
  std::swap(other.self, other.target);
  return other;
}

Frame Context::frame() const {
  Frame view = *self.frame_;
  std::tie(view.self, view.self_record) = std::pair{self.unit_, self.record_};
  std::tie(view.target, view.target_record) = std::pair{target.unit_, target.record_};
  view.roll = roll;
  return view;
}

std::vector<Fighter> Context::standing(Side side) const {
  const Frame& frame = *self.frame_;
  const formula::Board& board = *frame.board;
  if (frame.reads != nullptr && board.has_begun()) frame.reads->standing[side] = true;
  std::vector<int> units;
  board.find(formula::allies, board.leader(side), units);
  std::vector<Fighter> found;
  for (const int unit : units) {
    found.push_back({frame, unit, board.has_begun() ? board.record(unit) : nullptr,
                     frame.reads != nullptr ? &frame.reads->others : nullptr});
  }
  return found;
}

std::vector<Working>* Context::workings() const { return self.frame_->workings; }

double Context::draw(std::string_view why) const { return self.frame_->draw(why); }

Context context_of(const Scenario& scenario, Side side) {
  struct View {
    View(const Scenario& scenario, Side side) : prelude(scenario, nullptr), frame(prelude.frame_of(side)) {}

    formula::Prelude prelude;
    Frame frame;
  };
  const auto view = std::make_shared<View>(scenario, side);
  return Context{view->frame, view};
}

Term::Term(double constant)
    : Term(format_number(constant), [constant](const Context&) { return constant; }) {}

Term::Term(std::string words, std::function<double(const Context&)> value)
    : words_(std::move(words)), value_(std::move(value)) {}

Term::Term(const formula::Formula& formula)
    : words_(words_of(formula)),
      formula_(std::make_shared<const formula::Formula>(formula)),
      value_([shared = formula_](const Context& context) { return value_of(*shared, context.frame()); }) {}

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
