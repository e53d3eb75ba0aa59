#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/steps/stock.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::battle::steps {

namespace {

void arrive(Machine& machine, int unit) {
  const Program& program = machine.program;
  if (program.is_timed() && std::isinf(machine.state.record(unit)[program.due]))
    machine.turns.wind(unit, machine.kit(unit).interval);
}

/// `first` is the entry. It comes before the unit that its value gives, or after it if `second` is 1.
const Instruction* run_summon(Machine& machine, const Instruction& in) {
  constexpr int most_summoned = 1000;
  State& state = machine.state;
  const Side side = state.cast[in.first].side;
  const std::vector<int>& line = state.line[side];
  if (std::ssize(line) -
          (state.cast.units_of(side, state.wave).second - state.cast.units_of(side, state.wave).first) >=
      most_summoned) {
    machine.terms.refuse(
        {.site = in.third}, machine.frame(machine.self, machine.target),
        fmt::format("this summons units without end; the limit is {} on a side at one time", most_summoned));
  }
  auto place = std::ranges::find(line, static_cast<int>(machine.value(in.value)) - 1);
  if (place != line.end()) place += in.second;
  const int unit =
      state.add_unit(machine.program.kits[static_cast<std::size_t>(in.first)].fresh, place - line.begin());
  state.push(std::exchange(machine.target, unit));
  if (machine.program.is_timed()) state.record(unit)[machine.program.due] = HUGE_VAL;
  arrive(machine, unit);
  if (machine.narrator != nullptr) machine.narrator->join(unit);
  return in.next();
}

const Instruction* run_end_summon(Machine& machine, const Instruction& in) {
  machine.target = machine.state.pop_whole();
  return in.next();
}

const Instruction* run_move(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  const int unit = static_cast<Whom>(in.first) == Whom::self ? machine.self : machine.aimed();
  const double places = quick_floor(machine.value(in.value));
  const std::span<const int> standing = state.standing[state.side_of(unit)].units();
  const auto from = static_cast<double>(std::ranges::find(standing, unit) - standing.begin());
  const double to = std::clamp(from + places, 0.0, std::max(0.0, static_cast<double>(standing.size()) - 1));
  if (from == static_cast<double>(standing.size()) || to == from) return in.next();

  std::vector<int>& line = state.line[state.side_of(unit)];
  std::erase(line, unit);
  line.insert(std::ranges::find(line, standing[static_cast<std::size_t>(to)]) + (to > from ? 1 : 0), unit);
  state.give_places(state.side_of(unit));
  if (machine.narrator != nullptr)
    machine.narrator->say(unit,
                          fmt::format("moves {} {}", to > from ? "back" : "forward", std::abs(to - from)));
  return in.next();
}

const Instruction* run_bench(Machine& machine, const Instruction& in) {
  State& state = machine.state;
  const int unit = static_cast<int>(machine.value(in.value)) - 1;
  if (unit == nobody || std::exchange(state.record(unit)[state.layout.benched], in.first) == in.first)
    return in.next();
  state.index_posts(state.side_of(unit));
  state.note_change(unit);
  if (in.first == 0) arrive(machine, unit);
  if (machine.narrator != nullptr && state.health(unit) > 0)
    machine.narrator->say(unit, in.first != 0 ? "goes to the bench" : "comes out");
  return in.next();
}

void write_summons(Compiler& code, const Summons& summons) {
  const Unit& model =
      summons.copies_self ? *code.program.cast[code.setting().self.front()].unit : summons.unit;
  Unit unit{summons.name.empty() ? model.name : summons.name, model.stats};
  unit.stats.set_all(summons.given);
  for (const auto& [field, term] : summons.stats) {
    const std::optional<double> value = code.traits(term).constant;
    if (!value) {
      const Frame frame = code.opening.frame_of(code.side());
      reject(term, Context{frame},
             "a summoned unit's stats must follow from stats alone; set a status under 'do' for the rest");
    }
    if (field.name == "name") {
      unit.name = capitalised(with_spaces(code.program.catalog.word(*value)));
    } else {
      unit.stats.set(field.name, code.program.catalog.value_of(*value, field));
    }
  }
  int entry = -1;
  Problems problems;
  problems.attempt(summons.place.formula()->source().where, "",
                   [&] { entry = code.summoned(std::move(unit), summons.health); });
  problems.throw_if_any();
  if (entry < 0) return;
  code.emit({.run = runs<run_summon>,
             .value = code.operand(summons.beside, 0),
             .first = entry,
             .second = summons.comes_after,
             .third = code.operand(summons.place, Traits{}).site});
  code.within([&](Setting& now) { std::tie(now.target, now.is_aimed) = std::pair{code.keep({entry}), true}; },
              summons.then);
  code.emit({.run = runs<run_end_summon>});
}

}  // namespace

Steps summon(Summons summons) {
  return [shared = std::make_shared<const Summons>(std::move(summons))](Compiler& code) {
    code.split(true, [&](Compiler&) { write_summons(code, *shared); });
  };
}

Steps move(Whom whom, Term places) {
  return [=](Compiler& code) {
    const Operand value = code.operand(places);
    if (value.is(0)) return;
    code.need(&Findings::moves);
    code.emit({.run = runs<run_move>, .value = value, .first = static_cast<int>(whom)});
  };
}

Steps bench(Term unit, bool is_benched) {
  return [=](Compiler& code) {
    code.need(&Findings::benches);
    code.emit({.run = runs<run_bench>, .value = code.operand(unit), .first = is_benched});
  };
}

}  // namespace battlecalc::battle::steps
