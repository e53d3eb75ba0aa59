#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <utility>

#include <array>
#include <cmath>

#include "framework/formula/running/arithmetic.hpp"
#include "framework/formula/running/evaluator.hpp"
#include "framework/formula/running/pool.hpp"
#include "framework/model/format.hpp"

namespace battlecalc::formula {

/// Gives each named roll each of its values in turn.
void Evaluator::each_way(std::span<const ExprId> rolls, double chance, const Visit& visit) {
  if (rolls.empty()) return visit(chance);

  const Expr& let = program_[rolls.front()];
  remembered_.resize(program_.slots);
  std::optional<Outcomes> fresh;
  if (!remembered_[let.slot]) {
    const int draws_before = draws_;
    fresh = ways_or_no_value(let);
    if (!program_[let.operands[0]].uses_named_rolls() && draws_ == draws_before && !let.is_in_loop)
      fresh.swap(remembered_[let.slot]);
  }
  const Outcomes& ways = fresh ? *fresh : *remembered_[let.slot];

  for (std::size_t way = 0; way < ways.size(); ++way) {
    spend(let, 1);
    hold(let, ways.row(way));
    each_way(rolls.subspan(1), chance * ways.chance(way), visit);
  }
  hold(let, {});
}

/// With no `values`, the roll is forgotten.
void Evaluator::hold(const Expr& let, std::span<const double> values) {
  const auto value = [&](std::size_t at) { return values.empty() ? no_value : values[at]; };
  if (let.readings.empty()) slots_[let.slot].value = value(0);
  for (std::size_t at = 0; at < let.readings.size(); ++at) slots_[let.readings[at].slot].value = value(at);
  ++turn_;
}

/// Puts each combination of independent operands' values into `values` in turn.
void Evaluator::each_combination(const Expr& expr, std::span<const ExprId> operands, std::span<double> values,
                                 double chance, const Visit& visit) {
  for (; !operands.empty() && !program_[operands[0]].is_random(); operands = operands.subspan(1)) {
    values[0] = number(operands[0]);
    values = values.subspan(1);
  }
  if (operands.empty()) return visit(chance);

  const Distribution first = settled(program_[operands[0]], distribution(operands[0]));
  for (const Piece& piece : first.pieces()) {
    spend(expr, 1);
    values[0] = piece.low;
    each_combination(expr, operands.subspan(1), values.subspan(1), chance * piece.chance, visit);
  }
}

Outcomes Evaluator::ways_to_fall(const Expr& let) {
  if (!let.readings.empty()) return pool_outcomes(let);
  return Outcomes{settled(let, distribution(let.operands[0]))};
}

/// A roll is made before anyone knows if it will be used, so a mistake in it has to wait.
Outcomes Evaluator::ways_or_no_value(const Expr& let) {
  const int draws_before = draws_;
  try {
    return ways_to_fall(let);
  } catch (const BadInput&) {
    if (steps_left_ < 0 || draws_ != draws_before) throw;
  }
  constexpr std::size_t outcomes_per_mistake = 200;
  spend(let, outcomes_per_mistake);
  const std::vector<double> row(std::max<std::size_t>(1, let.readings.size()), no_value);
  Outcomes ways{row.size()};
  ways.add(row, 1);
  return ways;
}

Outcomes Evaluator::pool_outcomes(const Expr& let) {
  std::vector<PoolQuestion> questions;
  for (const Reading& reading : let.readings) {
    const double parameter = snap_to_whole(number(reading.parameter));
    if (!is_place_in_pool(reading.keep, parameter)) {
      fail(program_[reading.parameter],
           fmt::format("dice are picked by a whole number from 0 up, not {}", format_number(parameter)));
    }
    questions.push_back({reading.keep, std::ceil(parameter)});
  }

  const Expr& dice = program_[let.operands[0]];
  Outcomes all{questions.size()};
  std::array<double, 3> size{};
  const auto add_pool = [&](double chance) {
    const double count = snap_to_whole(size[0]);
    const double sides = snap_to_whole(size[1]);
    check_roll(dice, count, sides);
    if (dice.again == Again::top && sides == 1) fail(dice, "a die of one side would explode for ever");
    Outcomes ways = read_pool(static_cast<int>(count), static_cast<int>(sides), rethrow_of(dice), questions,
                              [&](std::size_t outcomes) { spend(dice, outcomes); });
    if (chance == 1 && all.size() == 0) {
      all = std::move(ways);
      return;
    }
    for (std::size_t way = 0; way < ways.size(); ++way) all.add(ways.row(way), chance * ways.chance(way));
  };
  each_way(dice.rolls, 1,
           [&](double chance) { each_combination(dice, dice.operands, size, chance, std::cref(add_pool)); });
  return all;
}

Outcomes Evaluator::outcomes(ExprId tuple) {
  const Expr& expr = program_[tuple];
  Outcomes all{expr.operands.size()};
  std::vector<double> row(expr.operands.size());
  const auto add_row = [&](double chance) { all.add(row, chance); };
  each_way(expr.rolls, 1,
           [&](double chance) { each_combination(expr, expr.operands, row, chance, std::cref(add_row)); });
  return all.size() > 1 ? all.merged() : std::move(all);
}

// A row ends with the number of rows, so that the parts of the attack can share out the limit on work.
Rolls Evaluator::shared_outcomes(Stage stage) {
  const std::vector<ExprId>& rolls = program_.shared_rolls.at(stage);
  const double earlier_rows = stage == Stage::before_crit ? 1 : frame_.roll.back();
  Rolls rows;
  each_way(rolls, 1, [&](double chance) {
    if (rows.size() == max_shared_outcomes) {
      const Expr& let = program_[rolls.back()];
      throw Refusal(
          {problem_at(*program_.passages[let.passage].source, let.span.begin,
                      fmt::format("the named rolls that an attack's parts share can fall in more than "
                                  "the limit of {} ways; name what you need of them instead",
                                  max_shared_outcomes))});
    }
    if (!rolls.empty()) spend(program_[rolls.back()], program_.exprs.size() / steps_per_outcome);
    std::vector<double>& row = rows.emplace_back(Weighted<std::vector<double>>{chance, {}}).value;
    row.reserve(program_.shared_slots.size() + 1);
    for (const std::size_t slot : program_.shared_slots) row.push_back(slots_[slot].value);
  });
  for (auto& row : rows) row.value.push_back(earlier_rows * static_cast<double>(rows.size()));
  return rows;
}

void Evaluator::recall_shared_rolls() {
  const std::size_t count = program_.shared_slots.size();
  const auto row = frame_.roll.last(count + 1);
  for (std::size_t at = 0; at < count; ++at) slots_[program_.shared_slots[at]].value = row[at];
  share_limit(static_cast<std::int64_t>(row.back()));
}

}  // namespace battlecalc::formula
