#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/formula/rolling/specialiser.hpp"

namespace battlecalc::formula {

/// The loop's operand, for a unit of these entries or for an item.
NodeId Specialiser::each(const Expr& expr, std::vector<int> entries, std::optional<NodeId> item) {
  const auto it = static_cast<std::size_t>(expr.loop.it);
  entries_.resize(std::max(entries_.size(), it + 1));
  items_.resize(entries_.size());
  roller_.its_.resize(entries_.size());
  std::swap(entries_[it], entries);
  std::swap(items_[it], item);
  std::map<ExprId, Named> outer_names = std::exchange(local_, {});
  const NodeId node = compile(expr.operands[0]);
  local_ = std::move(outer_names);
  entries_[it] = std::move(entries);
  items_[it] = item;
  return node;
}

NodeId Specialiser::over(const Expr& expr) {
  constexpr std::size_t most_written_out = 64;
  const Loop& loop = expr.loop;
  Roller::Over over{loop, expr.who, side_of(expr.who)};
  if (loop.of != Loop::Of::group) over.source = compile(expr.operands[1]);
  const bool is_known = loop.of != Loop::Of::group && is_constant(over.source);
  const double source = is_known ? roller_[over.source].value : 0;
  if (is_known && source == 0) return constant(loop.of_none());
  if (is_known && loop.of == Loop::Of::list && binding_.catalog.items(source).size() <= most_written_out) {
    const NodeId joined = over_known_items(expr, source);
    if (joined != Roller::Over::nothing) return joined;
  }

  over.first_slot = slot_count();
  if (loop.of == Loop::Of::list) {
    over.each = {each(expr, {}, {})};
  } else {
    add_units(expr, over);
  }
  over.last_slot = slot_count();
  over.is_of_conditions = program_[expr.operands[0]].kind() == Kind::condition;

  const auto all_are = [&](const std::predicate<NodeId> auto& holds) {
    return std::ranges::all_of(over.each,
                               [&](NodeId node) { return node == Roller::Over::nothing || holds(node); });
  };
  const auto is_idle = [&](NodeId node) {
    return is_constant(node) && roller_[node].value == loop.of_none();
  };
  if (loop.join != Op::it && all_are(is_idle)) return constant(loop.of_none());

  const Group& group = loop.group;
  const Layout& layout = binding_.layout;
  bool is_counted = loop.of == Loop::Of::group &&
                    (loop.join == Op::add || loop.join == Op::min || loop.join == Op::max) &&
                    all_are([&](NodeId node) { return is_constant(node); });
  if (const auto total = is_counted && group.before_fight ? before_fight(over) : std::nullopt) return *total;
  const bool counts_the_fallen = (group.own | group.other) == Group::fallen && binding_.cast.waves() == 1 &&
                                 layout.place == 0 && layout.benched == 0;
  is_counted = is_counted && !group.before_fight &&
               ((group.own | group.other) == Group::standing || counts_the_fallen) &&
               (group.part == Group::Part::all || (group.part == Group::Part::ahead && layout.place == 0));
  roller_.loops_.push_back(std::move(over));
  return add({is_counted ? Op::counted : Op::over, static_cast<NodeId>(roller_.loops_.size() - 1)});
}

/// `nothing` if the loop has to wait until the code runs.
NodeId Specialiser::over_known_items(const Expr& expr, double list) {
  const std::span<const double> kept = binding_.catalog.items(list);
  std::optional<NodeId> total;
  double best = 0;
  for (const double item : std::vector(kept.begin(), kept.end())) {
    const NodeId it = constant(item);
    const NodeId node = each(expr, {}, it);
    if (expr.loop.join != Op::it) {
      total = total ? arithmetic(expr.loop.join, *total, node) : node;
    } else if (!is_constant(node)) {
      return Roller::Over::nothing;
    } else if (!total || calculate(Op::less, best, roller_[node].value) != 0) {
      std::tie(total, best) = std::pair{it, roller_[node].value};
    }
  }
  return *total;
}

void Specialiser::add_units(const Expr& expr, Roller::Over& over) {
  const Group& group = expr.loop.group;
  const Side own = group.is_absolute ? Side::attacker : over.side;
  over.each.assign(binding_.cast.entries.size(), Roller::Over::nothing);
  for (int index = 0; index < std::ssize(over.each); ++index) {
    const Entry& entry = binding_.cast[index];
    const std::uint8_t posts = entry.side == own ? group.own : group.other;
    std::uint8_t possible = entry.is_bystander ? Group::bystanding : Group::anywhere - Group::bystanding;
    if (group.before_fight) possible = entry.count > 0 ? Group::standing : 0;
    if (!entry.can_appear() || (expr.loop.of == Loop::Of::group && (posts & possible) == 0)) continue;
    const NodeId node = each(expr, {index}, {});
    const bool adds = expr.loop.join == Op::add || expr.loop.join == Op::concatenate;
    if (adds && is_constant(node) && roller_[node].value == 0) continue;
    over.each[static_cast<std::size_t>(index)] = node;
    over.counted.push_back(index);
  }
}

/// Of constants. It is empty if it depends on the wave, or on who asks.
std::optional<NodeId> Specialiser::before_fight(const Roller::Over& over) {
  const Cast& cast = binding_.cast;
  if (over.loop.group.part != Group::Part::all) return std::nullopt;
  if (cast.waves() > 1) return std::nullopt;
  std::optional<NodeId> total;
  for (const int entry : over.counted) {
    NodeId node = over.each[static_cast<std::size_t>(entry)];
    if (over.loop.join == Op::add) node = arithmetic(Op::multiply, node, constant(cast[entry].count));
    total = total ? arithmetic(over.loop.join, *total, node) : node;
  }
  return total;
}

}  // namespace battlecalc::formula
