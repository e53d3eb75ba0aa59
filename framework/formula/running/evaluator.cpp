#include "framework/formula/running/evaluator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "framework/document/names.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/model/format.hpp"
#include "framework/policy/compiled.hpp"

namespace battlecalc::formula {

Evaluator::Evaluator(const Program& program, const Context& context, const std::optional<Blow>& blow)
    : program_(program), context_(context), blow_(blow.value_or(Blow{})) {
  std::fill_n(slots_.begin(), program.slots, Slot{no_value, 0});
  if (blow && !program.shared_slots.empty()) recall_shared_rolls();
}

double Evaluator::work_out(const Expr& expr) {
  --steps_left_;
  switch (expr.op) {
    case Op::stat:
    case Op::rule:
      return given(expr).number;
    case Op::choice:
    case Op::rule_choice:
      return code_of_choice(expr);
    case Op::is_given:
      return fighter(expr).stats().find(expr.name) != nullptr ? 1 : 0;
    case Op::health:
      return fighter(expr).health();
    case Op::status:
      return fighter(expr).status(static_cast<int>(expr.slot));
    case Op::is_attacker:
      return fighter(expr).side() == Side::attacker ? 1 : 0;
    case Op::place:
    case Op::clock:
    case Op::strike:
    case Op::once:
      return of_the_fight(expr);
    case Op::sum_of:
    case Op::min_of:
    case Op::max_of:
      return over_units(expr);
    case Op::landed:
      return blow_.landed ? 1 : 0;
    case Op::critical:
      return blow_.critical ? 1 : 0;
    case Op::damage:
      return blow_.damage;
    case Op::metric:
      return metric(expr);
    case Op::let:
      return named(expr);
    case Op::reading:
      return held(program_[expr.operands[0]], expr.slot);
    case Op::branch:
    case Op::look_up:
      return number(chosen(expr, number(expr.operands[0])));
    default:
      break;
  }
  const double left = number(expr.operands[0]);
  return checked(expr, left, takes_two_numbers(expr.op) ? number(expr.operands[1]) : 0);
}

const Fighter& Evaluator::bystander(Who who) {
  if (who >= Who::it) {
    if (!bystanders_.contains(who)) throw BadInput("'it' has no one value here");
    return bystanders_.at(who);
  }
  const Fighter first = context_.scene.first(who == Who::attacker ? Side::attacker : Side::defender);
  return bystanders_.insert_or_assign(who, first).first->second;
}

double Evaluator::of_the_fight(const Expr& expr) {
  const detail::Scene& scene = context_.scene;
  detail::Reads unwatched;
  detail::Reads& reads = scene.reads != nullptr ? *scene.reads : unwatched;
  switch (expr.op) {
    case Op::place:
      reads.place = true;
      return detail::Scene::place_of(fighter(expr));
    case Op::clock:
      reads.clock = true;
      return scene.clock;
    case Op::strike:
      reads.strike = true;
      return scene.strike;
    default:
      reads.once = true;
      return scene.once[expr.slot];
  }
}

double Evaluator::over_units(const Expr& expr) {
  const Fighter self = fighter(expr);
  const auto [of, only_standing, it] = expr.group;
  std::vector<Fighter> units =
      context_.scene.units(of == Group::Of::enemies ? opponent(self.side()) : self.side(),
                           only_standing ? std::optional{of != Group::Of::fallen_allies} : std::nullopt);
  if (of == Group::Of::allies_ahead) {
    if (context_.scene.reads != nullptr) context_.scene.reads->ahead = true;
    const auto place = detail::Scene::place_of;
    std::erase_if(units, [&](const Fighter& unit) { return place(unit) >= place(self); });
  }

  // A name that has a group of its own may be met inside another group, which then needs its `it` back.
  auto outer = bystanders_.extract(it);
  std::optional<double> total;
  for (const Fighter& unit : units) {
    if (steps_left_ < 0) spend(expr, 1);
    bystanders_.insert_or_assign(it, unit);
    ++turn_;
    const double value = number(expr.operands[0]);
    total = total ? calculate(joining(expr.op), *total, value) : value;
  }
  bystanders_.erase(it);
  bystanders_.insert(std::move(outer));
  ++turn_;
  return total.value_or(0);
}

const Value& Evaluator::given(const Expr& expr) {
  const bool is_rule = expr.op == Op::rule || expr.op == Op::rule_choice || expr.op == Op::dice_rule;
  const Value* value = (is_rule ? context_.rules : fighter(expr).stats()).find(expr.name);
  if (value == nullptr) fail(expr, fmt::format("the scenario must give '{}'", expr.name));
  return *value;
}

double Evaluator::code_of_choice(const Expr& expr) {
  const std::string& option = given(expr).text;
  if (const auto code = code_in(program_, option)) return *code;
  if (!program_.stands_alone) fail(expr, fmt::format("'{}' is no option of '{}'", option, expr.name));
  const auto same = [&](const std::string& other) { return fold_name(other) == fold_name(option); };
  const auto index = std::ranges::find_if(other_words_, same) - other_words_.begin();
  if (index == std::ssize(other_words_)) other_words_.push_back(option);
  return static_cast<double>(std::ssize(program_.words) + index);
}

const std::string& Evaluator::word(double code) const {
  const auto index = static_cast<std::size_t>(code);
  return index < program_.words.size() ? program_.words[index]
                                       : other_words_.at(index - program_.words.size());
}

double Evaluator::metric(const Expr& expr) {
  const std::optional<double> value = (*metrics_)[expr.name];
  if (!value) fail(expr, expr.name + " has no value");
  return *value;
}

double Evaluator::named(const Expr& let) {
  if (let.chance == Chance::held) return held(let, let.slot);
  Slot& slot = slots_[let.slot];
  const bool may_change = let.uses_named_rolls() || std::max(let.who, let.other) >= Who::it;
  if (slot.stamp == 0 || (may_change && slot.stamp != turn_)) slot = {number(let.operands[0]), turn_};
  return slot.value;
}

double Evaluator::held(const Expr& let, std::size_t slot) {
  // A roll that could not be made is a mistake only now that it is used. Trying again says why.
  if (slots_[slot].value == no_value) {
    if (!only_looking_) ways_to_fall(let);
    fail(let, "a roll that cannot be made");
  }
  return slots_[slot].value;
}

double Evaluator::checked(const Expr& expr, double left, double right) {
  const double result = calculate(expr.op, left, right);
  if (!is_usable(result)) fail_to_calculate(expr, left, right);
  return result;
}

void Evaluator::fail_to_calculate(const Expr& expr, double left, double right) {
  fail(expr, why_unusable(expr.op, left, right));
}

ExprId Evaluator::cell_of(const Expr& expr, double key) {
  const Kind kind = program_[expr.operands[0]].kind;
  const Op fits = kind == Kind::number ? Op::at_most : Op::equal;
  const std::size_t row = row_of(expr.keys, fits, key);
  steps_left_ -= std::ssize(expr.keys);
  if (row + 1 == expr.operands.size()) {
    fail(expr, fmt::format("the table '{}' has no row for {}", expr.name, show_value(program_, kind, key)));
  }
  return expr.operands[row + 1];
}

std::optional<double> Evaluator::known_value(ExprId id) {
  const Expr& expr = program_[id];
  if (expr.is_random()) return std::nullopt;
  const bool was_looking = std::exchange(only_looking_, true);
  std::optional<double> value;
  try {
    value = number(id);
  } catch (const BadInput&) {
    value.reset();
  }
  only_looking_ = was_looking;
  return value;
}

void Evaluator::fail(std::size_t passage, Span span, const std::string& cause) {
  if (only_looking_) throw BadInput(cause);

  const auto& source = program_.passages[passage].source;
  std::vector<std::string> values;
  for (const auto& [at, meaning] : program_.passages[passage].mentions) {
    if (at.begin < span.begin || at.end > span.end) continue;
    if (const auto value = known_value(meaning)) {
      std::string line =
          fmt::format("{} is {}", (*source)[at], show_value(program_, program_[meaning].kind, *value));
      if (std::ranges::find(values, line) == values.end()) values.push_back(std::move(line));
    }
  }
  std::string message = fmt::format("{}, in '{}'", cause, source->label);
  if (!program_.stands_alone) message += fmt::format(" for the {}", name_of(context_.self.side()));
  if (!values.empty()) message += fmt::format(", where {}", fmt::join(values, ", "));
  throw BadInput({problem_at(*source, span.begin, std::move(message))});
}

std::optional<double> code_in(const Program& program, const std::string& option) {
  auto found = std::ranges::find(program.words, option);
  if (found == program.words.end()) found = std::ranges::find(program.words, fold_name(option));
  if (found == program.words.end()) return std::nullopt;
  return static_cast<double>(found - program.words.begin());
}

std::string show_value(const Program& program, Kind kind, double value) {
  if (kind == Kind::condition) return value != 0 ? "true" : "false";
  if (kind == Kind::word && value >= static_cast<double>(program.words.size())) return "another word";
  if (kind == Kind::word) return '"' + program.words[static_cast<std::size_t>(value)] + '"';
  return format_number(value);
}

}  // namespace battlecalc::formula
