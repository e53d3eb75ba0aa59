#include "framework/formula/checking/program.hpp"

#include <array>

#include "framework/model/metrics.hpp"

namespace battlecalc::formula {

Shape::Shape(const Field& declared) {
  // In the order of `Type`.
  constexpr std::array kinds{Kind::number, Kind::number, Kind::number, Kind::condition, Kind::word,
                             Kind::dice,   Kind::word,   Kind::word,   Kind::list,      Kind::record};
  kind = kinds.at(static_cast<std::size_t>(declared.type));
  if (kind > Kind::condition) field = std::make_shared<const Field>(declared);
  if (declared.item) item = std::make_shared<const Shape>(*declared.item);
}

Shape Shape::list_of(const Shape& item) {
  Shape list{Kind::list};
  list.item = std::make_shared<const Shape>(item);
  return list;
}

std::optional<double> fact_of(const Expr& expr, const Cast& cast, int whose, Catalog& catalog) {
  const auto enemy = static_cast<std::size_t>(cast.units_of(opponent(cast[whose].side), 0).first);
  const Entry& entry = cast[expr.is_of_enemy ? cast.entry_of[enemy] : whose];
  const Value* value = nullptr;
  switch (expr.op) {
    case Op::is_attacker:
      return entry.side == Side::attacker;
    case Op::entry:
      return entry.summoner >= 0
                 ? 0
                 : 1 + std::count_if(cast.entries.begin(), cast.entries.begin() + whose,
                                     [&](const Entry& earlier) { return earlier.side == entry.side; });
    case Op::is_bystander:
      return entry.is_bystander;
    case Op::is_summoned:
      return entry.summoner >= 0;
    case Op::is_given:
      return entry.unit->stats.find(expr.name) != nullptr;
    case Op::status:
    case Op::shared:
      return entry.statuses[expr.slot];
    case Op::datum:
      value = &expr.shape.field->record->table[expr.slot];
      break;
    case Op::rule:
      value = cast.scenario->rules.find(expr.slot == 0 ? expr.name : metric_name(entry.side, expr.name));
      break;
    default:
      value = entry.unit->stats.find(expr.name);
  }
  if (value == nullptr) return std::nullopt;
  return expr.shape.field ? catalog.code_of(*value, *expr.shape.field) : value->number;
}

}  // namespace battlecalc::formula
