#include "framework/formula/checking/placement.hpp"

#include <algorithm>

namespace battlecalc::formula {
namespace {

struct Uses {
  int count = 0;
  int as_number = 0;  ///< Those that are not readings of a pool.
  ExprId home = 0;    ///< The innermost expression that every use is part of: the immediate dominator.
};

/// Users come after their operands, so each expression's home is final by the time that it is visited.
std::vector<Uses> find_uses(const Program& program, std::span<const ExprId> roots) {
  const ExprId whole = program.exprs.size();
  std::vector<Uses> uses(whole);
  const auto note = [&](ExprId used, ExprId user) {
    Uses& found = uses[used];
    if (user == whole || program[user].op != Op::reading) ++found.as_number;
    if (found.count++ == 0) found.home = user;
    while (found.home != user) {
      ExprId& inner = found.home < user ? found.home : user;
      inner = uses[inner].home;
    }
  };
  for (const ExprId root : roots) note(root, whole);
  for (ExprId id = whole; id-- > 0;) {
    if (uses[id].count == 0) continue;
    for (const ExprId operand : program[id].operands) note(operand, id);
  }
  return uses;
}

void share(Program& program, ExprId id) {
  const Expr& let = program[id];
  Stage stage = Stage::before_crit;
  const std::vector<bool> reached = reached_from(program, {&id, 1});
  for (ExprId part = 0; part < reached.size(); ++part) {
    if (reached[part]) stage = std::max(stage, earliest_stage(program[part].op));
  }
  program.shared_rolls.try_emplace(
      Stage::before_crit);  // Later stages add to the row that the first one makes.
  program.shared_rolls[stage].push_back(id);
  if (let.readings.empty()) program.shared_slots.push_back(let.slot);
  for (const Reading& reading : let.readings) program.shared_slots.push_back(reading.slot);
}

/// All that an expression's value may depend on.
std::vector<ExprId> inputs_of(const Expr& expr) {
  std::vector<ExprId> inputs = expr.operands;
  for (const Reading& reading : expr.readings) inputs.push_back(reading.parameter);
  return inputs;
}

/// Which expressions have no chance in them and do not depend on how the attack turns out.
std::vector<bool> find_certain(const Program& program) {
  std::vector<bool> certain;
  for (const Expr& expr : program.exprs) {
    const bool is_of_blow = earliest_stage(expr.op) != Stage::before_fight;
    const auto is_certain = [&](ExprId operand) { return certain[operand]; };
    certain.push_back(!expr.has_dice() && !is_of_blow && expr.op != Op::tuple &&
                      std::ranges::all_of(expr.operands, is_certain));
  }
  return certain;
}

Chance chance_in(const Expr& expr, const Program& program) {
  if (expr.op == Op::mean) return Chance::none;
  bool own = is_roll(expr.op);
  bool named = false;
  for (const ExprId operand : expr.operands) {
    own = own || program[operand].is_random();
    named = named || program[operand].uses_named_rolls();
  }
  if (own) return named ? Chance::both : Chance::own;
  return named ? Chance::named : Chance::none;
}

bool reads_state(const Expr& expr) {
  return (expr.op >= Op::health && expr.op <= Op::local) ||
         (expr.op == Op::over && !expr.loop.group.before_fight);
}

}  // namespace

Stage earliest_stage(Op op) {
  if (op == Op::critical) return Stage::before_hit;
  if (op == Op::landed) return Stage::before_damage;
  return op == Op::damage ? Stage::after_damage : Stage::before_fight;
}

void place_rolls(Program& program, std::span<const ExprId> roots) {
  const std::vector<Uses> uses = find_uses(program, roots);
  for (ExprId id = 0; id < program.exprs.size(); ++id) {
    if (uses[id].count == 0) continue;
    Expr& expr = program.exprs[id];
    expr.chance = chance_in(expr, program);
    if (expr.op == Op::let && expr.is_rolled() && (uses[id].count > 1 || !expr.readings.empty())) {
      expr.chance = Chance::held;
      if (!expr.readings.empty() && uses[id].as_number > 0) {
        expr.readings.push_back({Keep::total, expr.readings.front().parameter, expr.slot});
      }
      if (uses[id].home == program.exprs.size()) {
        share(program, id);
      } else {
        program.exprs[uses[id].home].rolls.push_back(id);
      }
    }
  }
}

std::vector<bool> reached_from(const Program& program, std::span<const ExprId> roots) {
  std::vector<bool> reached(program.exprs.size());
  std::vector<ExprId> waiting(roots.begin(), roots.end());
  while (!waiting.empty()) {
    const ExprId id = waiting.back();
    waiting.pop_back();
    if (reached[id]) continue;
    reached[id] = true;
    for (const ExprId input : inputs_of(program[id])) waiting.push_back(input);
  }
  return reached;
}

std::optional<std::vector<ExprId>> find_situation(const Program& program, std::span<const ExprId> roots) {
  const std::vector<bool> certain = find_certain(program);
  const std::vector<bool> reached = reached_from(program, roots);
  std::vector<bool> is_needed(program.exprs.size());
  for (const ExprId root : roots) is_needed[root] = true;
  for (ExprId id = 0; id < program.exprs.size(); ++id) {
    if (!reached[id] || certain[id]) continue;
    if (program[id].op == Op::over || program[id].op == Op::mean) return std::nullopt;
    for (const ExprId input : inputs_of(program[id])) is_needed[input] = true;
  }

  // What follows from terms already taken needs no term of its own.
  std::vector<ExprId> terms;
  std::vector<bool> is_unsettled(program.exprs.size());
  for (ExprId id = 0; id < program.exprs.size(); ++id) {
    const Expr& expr = program[id];
    is_unsettled[id] = reads_state(expr) || std::ranges::any_of(expr.operands, [&](ExprId operand) {
                         return is_unsettled[operand];
                       });
    if (is_unsettled[id] && is_needed[id] && certain[id]) {
      terms.push_back(id);
      is_unsettled[id] = false;
    }
  }
  return terms;
}

}  // namespace battlecalc::formula
