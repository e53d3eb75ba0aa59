#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/formula/rolling/runs.hpp"

namespace battlecalc::formula {

/// Chooses an operation for each instruction that a root may come to.
class Roller::Linker {
 public:
  Linker(Roller& roller, const Board& board) : roller_(roller), board_(board), uses_(roller.code_.size()) {
    // There is at most one for each instruction, besides 0, 1 and the guard, so none ever moves.
    roller_.operations_.reserve(uses_.size() + 3);
    roller_.linked_.resize(uses_.size());
    for (const std::size_t truth : {0U, 1U}) truths_.at(truth) = add(constant(static_cast<double>(truth)));
  }

  /// A name that is used once need not be kept. One from outside a loop, whose slot comes before
  /// `first_of_loop`, is used each time round.
  void count_uses(NodeId id, std::uint32_t first_of_loop) {
    const Instruction& in = roller_[id];
    const bool is_new = uses_[id] == 0;
    uses_[id] += in.op == Op::let && in.second < first_of_loop ? 2 : 1;
    if (!is_new && (in.op == Op::let || uses_[id] > 2)) return;
    if (in.op == Op::repeat) first_of_loop = std::max(first_of_loop, in.third);
    if (in.op == Op::over) first_of_loop = std::max(first_of_loop, roller_.loops_[in.first].first_slot);
    for (const NodeId operand : roller_.operands_of(in)) count_uses(operand, first_of_loop);
  }

  const Operation* link(NodeId id) {
    if (roller_.linked_[id] != nullptr) return roller_.linked_[id];
    return roller_.linked_[id] = is_only_a_name(id) ? link(roller_[id].first) : add(node_for(id));
  }

 private:
  /// Whether a value is within some bounds, or outside them.
  struct Test {
    NodeId of;
    double low = 0;
    double high = 0;
    bool is_inside = false;
  };

  const Operation* add(Operation node) {
    node.roller = &roller_;
    return &roller_.operations_.emplace_back(node);
  }
  bool is_constant(NodeId id) const { return roller_[id].op == Op::constant; }
  bool is_only_a_name(NodeId id) const { return roller_[id].op == Op::let && uses_[id] < 2; }
  bool is_a_test(NodeId id) const {
    const Instruction& in = roller_[id];
    return in.op >= Op::less && in.op <= Op::equal && (is_constant(in.first) || is_constant(in.second));
  }
  bool is_arithmetic(NodeId id) const {
    const Op op = roller_[id].op;
    if (op == Op::repeat) return roller_[roller_[id].second].op == Op::drawn;
    return op == Op::floor ||
           (op >= Op::add && op <= Op::equal && op != Op::power && op != Op::mod && !is_a_test(id));
  }

  static Operation constant(double value) {
    return {.run = Runs::leaf<Form::constant>,
            .high = value + 0.0,
            .form = Form::constant,
            .is_plain = true,
            .is_tidy = is_whole_number(value)};
  }
  static Operation word(Record record, double index) {
    return {.run = Runs::leaf<Form::word>,
            .index = static_cast<std::int32_t>(index),
            .record = record,
            .form = Form::word,
            .is_plain = true,
            .is_tidy = true};
  }

  static std::int32_t at(std::size_t index) { return static_cast<std::int32_t>(index); }

  Operation node_for(NodeId id) {
    const auto [op, first, second, third, value] = roller_[id];
    const bool is_about_a_unit = op == Op::status || op == Op::target_word || op == Op::by_entry ||
                                 (op >= Op::is_benched && op <= Op::place);
    if (is_about_a_unit && static_cast<Who>(first) == Who::target) roller_.needs_target_ = true;
    switch (op) {
      case Op::constant:
        return constant(value);
      case Op::self_word:
        return word(Record::self, second);
      case Op::target_word:
        return word(Record::target, second);
      case Op::local:
        return word(Record::locals, first);
      case Op::shared:
        return word(Record::shared, value * static_cast<double>(board_.width) + second);
      case Op::status:
        return static_cast<Who>(first) == innermost_ ? word(Record::it, second) : rarer(id);
      case Op::by_entry:
        return by_entry(id);
      case Op::let:
        roller_.slots_[second].body = link(first);
        return {.run = Runs::let, .slot = &roller_.slots_[second]};
      case Op::branch:
        return choice(test_of(first), link(second), link(third));
      case Op::drawn:
        roller_.tables_[first] = &board_.table_of(roller_.dice_[first]);
        return {.run = Runs::drawn, .table = roller_.tables_[first]->view()};
      case Op::item:
        return item(id);
      case Op::look_up:
        return look_up(id);
      case Op::over:
        return over(first);
      case Op::counted:
        return counted(id);
      default:
        if (is_a_test(id)) return choice(test_of(id), truths_[1], truths_[0]);
        return is_arithmetic(id) ? arithmetic(id) : rarer(id);
    }
  }

  Operation rarer(NodeId id) {
    const Op op = roller_[id].op;
    bool is_plain = (op >= Op::status && op <= Op::it) || op == Op::contains || op == Op::length;
    for (const NodeId operand : roller_.operands_of(roller_[id]))
      is_plain = link(operand)->is_plain && is_plain;
    return {.run = Runs::rarer, .index = at(id), .is_plain = is_plain, .is_tidy = is_plain && op != Op::it};
  }

  Operation by_entry(NodeId id) {
    const auto who = static_cast<Who>(roller_[id].first);
    if (who > Who::target || roller_[id].third != 0) return rarer(id);
    return {.run = who == Who::self ? Runs::by_entry<&Frame::self> : Runs::by_entry<&Frame::target>,
            .index = at(roller_[id].second),
            .is_plain = true};
  }

  /// Comparing with a constant is such a test, and `not x` is `x == 0`.
  Test test_of(NodeId id) const {
    const auto [op, first, second, third, value] = roller_[id];
    if (is_only_a_name(id)) return test_of(first);
    if (!is_a_test(id)) return {id};
    const bool is_reversed = is_constant(first);
    const double mark = roller_[is_reversed ? first : second].value;
    const NodeId other = is_reversed ? second : first;
    if (op == Op::equal && mark == 0) {
      Test opposite = test_of(other);
      opposite.is_inside = !opposite.is_inside;
      return opposite;
    }
    // As `nearly_equal` has it. `a < b` is `not b <= a`.
    const double slack = std::abs(mark) * 1e-13;
    const bool is_at_least = is_reversed != (op == Op::less);
    return {other, op == Op::equal || is_at_least ? mark - slack : -HUGE_VAL,
            op == Op::equal || !is_at_least ? mark + slack : HUGE_VAL, op != Op::less};
  }

  Operation choice(const Test& test, const Operation* then, const Operation* otherwise) {
    const Operation* of = link(test.of);
    const bool is_of_a_word = of->form == Form::word;
    if (!test.is_inside) std::swap(then, otherwise);
    Operation made{.run = is_of_a_word ? Runs::choice<Form::word> : Runs::choice<Form::call>,
                   .operands = {of, then, otherwise},
                   .low = test.low,
                   .high = test.high,
                   .is_plain = of->is_plain && then->is_plain && otherwise->is_plain,
                   .is_tidy = then->is_tidy && otherwise->is_tidy};
    if (is_of_a_word) std::tie(made.record, made.index) = std::pair{of->record, of->index};
    const auto is = [](const Operation* arm, double value) {
      return arm->form == Form::constant && arm->high == value;
    };
    const bool is_inside = is(then, 1) && is(otherwise, 0);
    if (!is_inside && (!is(then, 0) || !is(otherwise, 1))) return made;
    constexpr std::array<Operation::Run, 4> tests{Runs::test<Form::call, false>, Runs::test<Form::call, true>,
                                                  Runs::test<Form::word, false>,
                                                  Runs::test<Form::word, true>};
    made.run = tests.at((is_of_a_word ? 2U : 0U) + (is_inside ? 1U : 0U));
    if (is_of_a_word) made.form = is_inside ? Form::word_within : Form::word_beyond;
    return made;
  }

  /// What a formula negates, if it does.
  std::optional<NodeId> negated(NodeId id) const {
    const Instruction& in = roller_[id];
    const bool negates = in.op == Op::subtract && is_constant(in.first) && roller_[in.first].value == 0;
    return negates ? std::optional{in.second} : std::nullopt;
  }

  /// Adds the move that joins this operand, and notes in `whole` what can be told of the result.
  void add_move(Op op, NodeId id, std::vector<Move>& moves, Operation& whole) {
    const Operation& operand = *link(id);
    Move& move =
        moves.emplace_back(Move{nullptr, {operand.high}, operand.index, operand.record, operand.form, op});
    if (operand.form >= Form::call) move.operation = &operand;
    const auto keeps_it = [&](const Move& each) { return each.op == Op::let && each.slot == operand.slot; };
    if (operand.run == Runs::let && std::ranges::any_of(moves, keeps_it)) {
      move.form = Form::name;
      move.slot = operand.slot;
    }
    whole.is_plain = whole.is_plain && operand.is_plain && op != Op::multiply && op != Op::divide;
    whole.is_tidy =
        op >= Op::less || ((op == Op::constant || op >= Op::min) && whole.is_tidy && operand.is_tidy);
  }

  /// A name that only does sums is quicker to work out again than to look for. False if this is no such name.
  bool add_again(const Operation& name, std::vector<Move>& moves, Operation& whole) {
    constexpr std::size_t most_moves = 12;
    const Operation& body = *name.slot->body;
    if (body.form != Form::arithmetic) return false;
    const std::vector<Move>& its = roller_.moves_.begin()[body.index];
    const auto is_costly = [](const Move& move) {
      const bool calls = move.form == Form::call || move.form == Form::arithmetic;
      return move.op == Op::repeat || (calls && move.operation->run != Runs::let);
    };
    if (its.size() > most_moves || std::ranges::any_of(its, is_costly)) return false;
    moves = its;
    moves.push_back({.slot = name.slot, .op = Op::let});
    whole.is_plain = whole.is_tidy = false;
    return true;
  }

  /// The moves of its first operand, as far down as that is arithmetic too, and then its own.
  void add_moves(NodeId id, std::vector<Move>& moves, Operation& whole) {
    auto [op, first, second, third, value] = roller_[id];
    if (is_only_a_name(id)) return add_moves(first, moves, whole);
    if (op == Op::let && add_again(*link(id), moves, whole)) return;
    if (!is_arithmetic(id)) return add_move(Op::constant, id, moves, whole);
    const std::optional<NodeId> down = negated(id);
    const auto raised = down && roller_[*down].op == Op::floor ? negated(roller_[*down].first) : std::nullopt;
    if (raised || op == Op::floor) {
      add_moves(raised.value_or(first), moves, whole);
      const Move& last = moves.back();
      const bool scales = (last.op == Op::multiply || last.op == Op::divide) && last.then == Op::constant;
      (scales ? moves.back().then : moves.emplace_back().op) = raised ? Op::ceil : Op::floor;
      whole.is_tidy = true;
      return;
    }
    const bool commutes = op == Op::add || op == Op::multiply || op == Op::min || op == Op::max;
    if (commutes && is_constant(first)) std::swap(first, second);
    add_moves(first, moves, whole);
    if (op != Op::repeat) return add_move(op, second, moves, whole);
    link(second);
    moves.push_back({.table = roller_.tables_[roller_[second].first], .index = at(id), .op = op});
    whole.is_plain = false;
  }

  Operation arithmetic(NodeId id) {
    Operation whole{.form = Form::arithmetic, .is_plain = true, .is_tidy = true};
    std::vector<Move> moves;
    add_moves(id, moves, whole);
    for (Move& move : std::span{moves}.subspan(1)) {
      move.run = Runs::move_for<Op::let, Op::floor, Op::ceil, Op::repeat, Op::add, Op::subtract, Op::multiply,
                                Op::divide, Op::min, Op::max, Op::less, Op::at_most, Op::equal>(
          move, &move == &moves.back());
    }
    const Form first = moves.front().form;
    whole.run =
        first == Form::word
            ? Runs::arithmetic<Form::word>
            : (first == Form::constant ? Runs::arithmetic<Form::constant> : Runs::arithmetic<Form::call>);
    whole.index = at(roller_.moves_.size());
    whole.moves = roller_.moves_.emplace_back(std::move(moves)).data();
    return whole;
  }

  Operation item(NodeId id) {
    const double place = roller_[roller_[id].second].value;
    if (!is_constant(roller_[id].second) || place < 1 || place > Catalog::longest_list ||
        !is_whole_number(place))
      return rarer(id);
    const Operation* list = link(roller_[id].first);
    return {.run = Runs::item,
            .operands = {list},
            .index = static_cast<std::int32_t>(place) - 1,
            .is_plain = list->is_plain};
  }

  Operation look_up(NodeId id) {
    constexpr double most_codes = 4096;
    const Operation general = rarer(id);
    LookUp& table = roller_.look_ups_[roller_[id].second];
    if (table.fits != Op::equal || table.keys.empty()) return general;
    const auto [least, most] = std::ranges::minmax(table.keys);
    if (least < 0 || most > most_codes) return general;
    table.by_code.assign(static_cast<std::size_t>(most) + 2, link(table.cells.back()));
    for (std::size_t row = 0; row < table.keys.size(); ++row)
      table.by_code[static_cast<std::size_t>(table.keys[row])] = link(table.cells[row]);
    return {.run = Runs::cell, .operands = {link(roller_[id].first)}, .index = at(roller_[id].second)};
  }

  Operation over(std::size_t index) {
    Over& over = roller_.loops_[index];
    const Loop& loop = over.loop;
    if (over.asker == Who::target) roller_.needs_target_ = true;
    bool is_plain = loop.of == Loop::Of::group || link(over.source)->is_plain;
    const std::optional<Who> outer = innermost_;
    if (loop.of != Loop::Of::list) innermost_ = loop.it;
    for (const NodeId each : over.each) {
      over.bodies.push_back(each == Over::nothing ? nullptr : link(each));
      is_plain = is_plain && (each == Over::nothing || link(each)->is_plain);
    }
    innermost_ = outer;
    const bool is_any =
        is_plain && over.is_of_conditions && loop.join == Op::max && loop.of == Loop::Of::group;
    for (const Operation*& body : over.bodies) {
      if (is_any && body != nullptr && body->form == Form::constant && body->high == 0) body = nullptr;
    }
    return {.run = is_any ? Runs::any : Runs::over,
            .index = at(index),
            .is_plain = is_any || (is_plain && loop.join == Op::it),
            .is_tidy = is_any};
  }

  /// Where all of a side's units count alike, it is enough to know how many stand.
  Operation counted(NodeId id) {
    Over& over = roller_.loops_[roller_[id].first];
    const Group& group = over.loop.group;
    for (const int entry : over.counted) over.worths.push_back(roller_[over.each.begin()[entry]].value);
    if (over.asker == Who::target) roller_.needs_target_ = true;
    if (over.loop.join != Op::add || group.part != Group::Part::all)
      return {.run = Runs::rarer, .index = at(id), .is_plain = true};
    const bool is_of_the_fallen = (group.own | group.other) == Group::fallen;
    const Operation general{.run = is_of_the_fallen ? Runs::total<true> : Runs::total<false>,
                            .index = at(roller_[id].first),
                            .is_plain = true};
    if (is_of_the_fallen) return general;
    PerSide<std::optional<double>> worth;
    for (std::size_t index = 0; index < over.each.size(); ++index) {
      const Entry& entry = board_.cast.entries[index];
      if (!entry.can_appear() || entry.is_bystander) continue;
      const double each = over.each[index] == Over::nothing ? 0 : roller_[over.each[index]].value;
      if (std::exchange(worth[entry.side], each).value_or(each) != each || !is_whole_number(each))
        return general;
    }
    return {.run = Runs::head_count,
            .low = worth.attacker.value_or(0),
            .high = worth.defender.value_or(0),
            .is_plain = true,
            .is_tidy = worth.attacker >= 0 && worth.defender >= 0};
  }

  Roller& roller_;
  const Board& board_;
  std::vector<int> uses_;
  std::array<const Operation*, 2> truths_{};
  std::optional<Who> innermost_;  ///< Of the loops over units.
};

void Roller::link(std::span<const NodeId> roots, const Board& board) {
  tables_.resize(dice_.size());
  Linker linker{*this, board};
  for (const NodeId root : roots) linker.count_uses(root, 0);
  for (const NodeId root : roots) linker.link(root);
}

const Operation& Roller::guard(NodeId root, bool rolls) {
  const Operation* node = linked_[root];
  if ((node->is_plain && node->is_tidy) || node->run == Runs::drawn) return *node;
  return operations_.emplace_back(
      Operation{.run = Runs::guarded, .operands = {node}, .roller = this, .index = rolls ? 1 : 0});
}

}  // namespace battlecalc::formula
