#include "framework/formula/running/evaluator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <cmath>
#include <tuple>

#include <algorithm>
#include <ranges>
#include <utility>

#include "framework/document/text.hpp"
#include "framework/formula/running/arithmetic.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::formula {

Evaluator::Evaluator(const Program& program, const Frame& frame, const std::optional<Blow>& blow)
    : program_(program),
      frame_(frame),
      reads_(frame.reads != nullptr ? *frame.reads : unwatched_),
      blow_(blow.value_or(Blow{})) {
  std::fill_n(slots_.begin(), program.slots, Slot{no_value, 0});
  if (blow && !program.shared_slots.empty()) recall_shared_rolls();
}

double Evaluator::work_out(const Expr& expr) {
  --steps_left_;
  if (expr.op >= Op::add) {
    const double left = number(expr.operands[0]);
    const double right = number(expr.operands[1]);
    const double result = calculate(expr.op, left, right);
    return is_usable(result) ? result : checked(expr, expr.op, left, right);
  }
  if (expr.op <= Op::is_summoned) return fact(expr);
  if (expr.op <= Op::damage) return state(expr);
  switch (expr.op) {
    case Op::metric:
      return metric(expr);
    case Op::let:
      return named(expr);
    case Op::reading:
      return slots_[expr.slot].value != no_value ? slots_[expr.slot].value
                                                 : held(program_[expr.operands[0]], expr.slot);
    case Op::branch:
    case Op::look_up:
      return number(chosen(expr, number(expr.operands[0])));
    case Op::mean:
      return mean(expr.operands[0]);
    case Op::over:
      return over(expr);
    default:
      break;
  }
  const double left = number(expr.operands[0]);
  return checked(expr, expr.op, left, takes_two_values(expr.op) ? number(expr.operands[1]) : 0);
}

int Evaluator::unit_of(Who who) {
  if (who <= Who::target) return who == Who::self ? frame_.self : frame_.target;
  if (who < Who::it) {
    reads_.leaders = true;
    return frame_.board->leader(who == Who::attacker ? Side::attacker : Side::defender);
  }
  const std::size_t level = static_cast<std::size_t>(who) - static_cast<std::size_t>(Who::it);
  if (level >= its_.size() || std::isnan(its_[level])) throw BadInput("'it' has no one value here");
  return static_cast<int>(its_[level]) - 1;
}

double Evaluator::fact(const Expr& expr) {
  const bool is_of_a_unit = expr.op != Op::datum && (expr.op != Op::rule || expr.slot != 0);
  if (is_of_a_unit) bits_of(reads_, expr.who) |= Reads::stats;
  const int entry = is_of_a_unit ? frame_.board->entry_of(unit_of(expr.who)) : 0;
  const std::optional<double> value = fact_of(expr, frame_.board->cast, entry, catalog());
  if (!value) fail(expr, fmt::format("the scenario must give '{}'", expr.name));
  return *value;
}

double Evaluator::word_of(Who who, std::size_t word) {
  if (!frame_.board->has_begun()) throw BadInput("current health and status exist only during the fight");
  bits_of(reads_, who) |= Reads::bit_of(word);
  if (who <= Who::target) return (who == Who::self ? frame_.self_record : frame_.target_record)[word];
  return frame_.board->record(unit_of(who))[word];
}

double Evaluator::state(const Expr& expr) {
  const Board& board = *frame_.board;
  switch (expr.op) {
    case Op::health:
      return word_of(expr.who, 0);
    case Op::status:
    case Op::shared: {
      const std::size_t word = board.has_begun() ? board.layout.word_of[expr.slot] : 1;
      if (word == 0) return fact(expr);
      if (expr.op == Op::status || !board.has_begun()) return word_of(expr.who, word);
      reads_.shared |= Reads::bit_of(word);
      bits_of(reads_, expr.who) |= Reads::stats;
      const Side own = board.side_of(unit_of(expr.who));
      const int record =
          Layout::record_of(board.layout.holder_of[expr.slot], expr.is_of_enemy ? opponent(own) : own);
      return (frame_.shared + record * static_cast<std::ptrdiff_t>(board.width))[word];
    }
    case Op::is_benched:
      if (!board.has_begun() || board.layout.benched == 0) return 0;
      reads_.place = true;
      return board.record(unit_of(expr.who))[board.layout.benched];
    case Op::unit:
      reads_.place = reads_.place || expr.who <= Who::target;
      return unit_of(expr.who) + 1;
    case Op::place:
      reads_.place = true;
      return board.place_of(unit_of(expr.who));
    case Op::clock:
      reads_.add({.clock = true, .clock_use = {HUGE_VAL}});
      return board.clock();
    case Op::local:
      reads_.locals |= std::uint64_t{1} << expr.slot;
      return frame_.locals != nullptr ? frame_.locals[expr.slot] : 0;
    case Op::it:
      unit_of(expr.who);  // Which throws outside its loop.
      return its_[static_cast<std::size_t>(expr.who) - static_cast<std::size_t>(Who::it)];
    case Op::landed:
      return blow_.landed ? 1 : 0;
    case Op::critical:
      return blow_.critical ? 1 : 0;
    default:
      return blow_.damage;
  }
}

void Evaluator::each_it(const Expr& expr, const std::function<void(double)>& visit) {
  const Loop& loop = expr.loop;
  std::vector<double> values;
  if (loop.of == Loop::Of::group) {
    std::vector<int> units;
    const int asker = unit_of(expr.who);
    frame_.board->find(loop.group, asker, units);
    for (const int unit : units) values.push_back(unit + 1);
    bits_of(reads_, expr.who) |= Reads::stats;
    reads_.add(Reads::of(loop.group, frame_.board->side_of(asker)));
  } else if (const double source = number(expr.operands[1]); loop.of == Loop::Of::list) {
    const std::span<const double> items = catalog().items(source);
    values.assign(items.begin(), items.end());
  } else if (source != 0) {
    values = {source};
  }

  // A name that has a loop of its own may be met inside another loop, which then needs its `it` back.
  const std::size_t level = static_cast<std::size_t>(loop.it) - static_cast<std::size_t>(Who::it);
  its_.resize(std::max(its_.size(), level + 1), NAN);
  const double outer = its_[level];
  for (const double value : values) {
    if (steps_left_ < 0) spend(expr, 1);
    its_[level] = value;
    ++turn_;
    visit(value);
  }
  its_[level] = outer;
  ++turn_;
}

double Evaluator::over(const Expr& expr) {
  const Op join = expr.loop.join;
  reads_.place = reads_.place || (join == Op::it && expr.loop.of != Loop::Of::list);
  std::optional<double> total;
  double best = 0;
  each_it(expr, [&](double it) {
    const double value = number(expr.operands[0]);
    if (join != Op::it) {
      total = total ? checked(expr, join, *total, value) : value;
    } else if (!total || calculate(Op::less, best, value) != 0) {
      std::tie(total, best) = std::pair{it, value};
    }
  });
  return total.value_or(expr.loop.of_none());
}

double Evaluator::metric(const Expr& expr) {
  const std::optional<double> value = (*metrics_)[expr.name];
  if (!value) fail(expr, expr.name + " has no value");
  return *value;
}

double Evaluator::named(const Expr& let) {
  if (let.chance == Chance::held) return held(let, let.slot);
  Slot& slot = slots_[let.slot];
  const bool may_change = let.uses_named_rolls() || let.is_in_loop;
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

double Evaluator::checked(const Expr& expr, Op op, double left, double right) {
  const double result =
      needs_catalog(op) ? calculate_in(catalog(), op, left, right) : calculate(op, left, right);
  if (!is_usable(result)) fail(expr, why_unusable(op, left, right));
  return result;
}

ExprId Evaluator::cell_of(const Expr& expr, double key) {
  const Shape& shape = program_[expr.operands[0]].shape;
  const Op fits = shape.kind == Kind::number ? Op::at_most : Op::equal;
  const std::size_t row = row_of(expr.keys, fits, key);
  steps_left_ -= std::ssize(expr.keys);
  if (row + 1 == expr.operands.size()) {
    fail(expr, fmt::format("the table '{}' has no row for {}", expr.name, show_value(shape, key, catalog())));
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
  if (source->is_made_up) throw BadInput(cause, source->where);
  std::vector<std::string> values;
  for (const auto& [at, meaning] : program_.passages[passage].mentions) {
    if (at.begin < span.begin || at.end > span.end) continue;
    if (const auto value = known_value(meaning)) {
      std::string line =
          fmt::format("{} is {}", (*source)[at], show_value(program_[meaning].shape, *value, catalog()));
      if (std::ranges::find(values, line) == values.end()) values.push_back(std::move(line));
    }
  }
  std::string message = fmt::format("{}, in '{}'", cause, source->label);
  if (!program_.stands_alone)
    message += fmt::format(" for the {}", name_of(frame_.board->side_of(frame_.self)));
  if (!values.empty()) message += fmt::format(", where {}", fmt::join(values, ", "));
  throw BadInput({problem_at(*source, span.begin, std::move(message))});
}

std::string show_value(const Shape& shape, double value, const Catalog& catalog) {
  if (shape.kind == Kind::condition) return value != 0 ? "true" : "false";
  if (shape.kind == Kind::word) return '"' + printable(catalog.word(value)) + '"';
  if (shape.kind == Kind::dice) return value != 0 ? catalog.word(value) : "0";
  if (shape.kind == Kind::unit) return value != 0 ? "unit " + format_number(value) : "none";
  if (shape.kind == Kind::record)
    return value != 0 ? printable(catalog.word(catalog.items(value)[0])) : "none";
  if (shape.kind != Kind::list) return format_number(value);
  std::vector<std::string> items;
  constexpr std::size_t most_shown = 20;
  for (const double item : catalog.items(value) | std::views::take(most_shown))
    items.push_back(show_value(shape.item ? *shape.item : Shape{}, item, catalog));
  return fmt::format("[{}{}]", fmt::join(items, ", "),
                     catalog.items(value).size() > most_shown ? ", ..." : "");
}

std::string value_in_prose(const Shape& shape, double value, const Catalog& catalog,
                           const std::function<std::string(int)>& name_of) {
  const auto spelt = [&](double code) {
    const std::string word = printable(catalog.spelling(code));
    return word == catalog.word(code) ? with_spaces(word) : word;
  };
  if (shape.kind == Kind::word) return spelt(value);
  if (shape.kind == Kind::unit) return value != 0 ? name_of(static_cast<int>(value) - 1) : "nobody";
  if (shape.kind == Kind::record) return value != 0 ? spelt(catalog.items(value)[0]) : "nothing";
  if (shape.kind != Kind::list) return show_value(shape, value, catalog);
  std::vector<std::string> items;
  for (const double item : catalog.items(value))
    items.push_back(value_in_prose(shape.item ? *shape.item : Shape{}, item, catalog, name_of));
  return items.empty() ? "nothing" : list_in_words(items, "and", items.size());
}

}  // namespace battlecalc::formula
