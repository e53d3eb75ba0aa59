#include "framework/battle/machine/machine.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <tuple>

#include "framework/battle/machine/narrator.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::battle {

const Instruction Machine::stopped{
    .run = [](Machine& /*machine*/, const Instruction& in, int /*more*/) { return &in; }};

Machine::Machine(const Program& its_program, std::optional<Side> cannot_fall)
    : program(its_program),
      state(program),
      all_can_fall(!cannot_fall &&
                   std::ranges::all_of(program.kits, [](const Kit& each) { return each.never_falls.is(0); })),
      terms(program, chooser),
      aims(*this),
      turns(*this),
      volleys(*this),
      quick_attacks((1 + program.quick_attacks) * program.kits.size()),
      counters(program.counters.size()),
      code_(program.instructions.data()),
      cannot_fall_(cannot_fall),
      frame_{&state},
      blows_(program.blows.size()),
      seen_words_(seen_.size() * program.layout.width) {
  begin();
}

void Machine::begin() {
  state.restart();
  std::tie(next, self, target, spins) = std::tuple{code_, 0, nobody, 0};
  progress = {};
  std::ranges::fill(counters, 0);
}

void Machine::load(std::span<const double> block) {
  state.load(block);
  next = instruction(static_cast<int>(block[State::instruction_word]));
  self = static_cast<int>(block[State::self_word]);
  target = static_cast<int>(block[State::target_word]) - 1;
  spins = 0;
}

std::span<const double> Machine::save() {
  ++state.version;  // Its records may have been put in order.
  state.words[State::instruction_word] = static_cast<double>(next - code_);
  state.words[State::self_word] = self;
  state.words[State::target_word] = target + 1;
  state.words[State::locals_word] = static_cast<double>(state.locals - state.stack);
  return state.block();
}

void Machine::play(std::size_t steps) {
#ifdef __wasm__
  constexpr int in_one_go = 0;  // It has no jump from one function to another.
#else
  constexpr int in_one_go = 500;
#endif
  last_step_ = steps;
  for (const Instruction* in = next; in != &stopped;) in = in->run(*this, *in, in_one_go);
}

double Machine::step() {
  double instructions = 0;
  const std::size_t steps = progress.steps + 1;
  last_step_ = SIZE_MAX;
  has_struck = false;
  const auto has_decided = [&] {
    return chooser.chosen.attacker.count > 1 || chooser.chosen.defender.count > 1;
  };
  for (const Instruction* in = next; in != &stopped; ++instructions) {
    // A fight that is rolled pauses where the solver would, had the roll more than one way to go.
    has_struck = has_struck || (in->pause == Pause::chance && chooser.random() != nullptr);
    if ((in = in->run(*this, *in, 0)) == &stopped) break;
    const bool has_moved = has_struck || chooser.has_chosen();
    if (in->pause == Pause::always || (has_moved && (in->pause != Pause::never || has_decided())))
      in = stop_at(*in);
  }
  progress.steps = steps;
  return instructions;
}

void Machine::check_depth(const Instruction& call) const {
  constexpr std::size_t deepest = 100;
  const Procedure& procedure = *program.routines[static_cast<std::size_t>(call.first)].procedure;
  std::size_t depth = 0;
  for (const double* locals = state.locals; locals[-3] != 0;
       locals -= static_cast<std::ptrdiff_t>(locals[-3]))
    ++depth;
  if (depth <= deepest || procedure.name.empty() || (procedure.where.line == 0 && depth <= 2 * deepest))
    return;
  throw Refusal(fmt::format("{} sets itself off without end; the limit is {} triggers inside one another",
                            in_quotes(procedure.name), deepest / 2),
                procedure.where);
}

const Instruction* Machine::end_wave() {
  if (!state.touched.empty()) land();
  for (const int unit : std::exchange(state.falling, {})) state.record(unit)[program.falling] = 0;
  std::fill_n(&state.words[State::reacting_unit], 5, 0);
  state.locals = state.stack + State::frame_words;
  state.top = state.locals + program.routines.front().locals;
  std::tie(self, target) = std::pair{0, nobody};
  return instruction(program.wave_over);
}

double Machine::run_code(int site, int unit, int other) {
  if (other == nobody) other = terms.needs_target(site) ? state.front(opponent(state.side_of(unit))) : unit;
  plain_frame(unit, other);
  if (!state.touched.empty() && sees_drafts) [[unlikely]]
    return run_code_on_drafts(site);
  return terms.operation(site, state, other).value(frame_);
}

double Machine::run_code_on_drafts(int site) {
  show_drafts();
  return terms.operation(site, state, frame_.target)(frame_);
}

double Machine::work_out_in_full(int site, int unit, int other) {
  const double value = terms.value_in_full(site, frame(unit, other));
  if (narrator != nullptr) narrator->worked_out(program.site({.site = site}), value);
  return value;
}

int Machine::count_of(const Operand& operand, int unit, int other, double most) {
  const double count = operand.is_constant() ? operand.constant : work_out(operand.site, unit, other);
  if (count < 0 || count > most || !is_whole_number(count)) [[unlikely]]
    terms.refuse(operand, frame(unit, other), fault_of_count(count, most));
  return static_cast<int>(count);
}

double Machine::seconds_of(const Operand& operand, int unit, bool may_be_zero) {
  const double seconds = value_for(operand, unit);
  if (seconds > 1e-3 && seconds < Time::max_seconds) return seconds;
  if (const std::string fault = fault_of_time(seconds, may_be_zero); !fault.empty())
    terms.refuse(operand, frame(unit, nobody), fault);
  return seconds;
}

Blows& Machine::make_blows(std::size_t site, int unit, int other) {
  const BlowSite& blow = program.blows[site];
  MadeBlows& made = blows_[site];
  if (made.each.empty()) {
    made.versions = {program.cast, *blow.setting, blow.reads};
    made.each.resize(made.versions.size());
  }
  return *(made.each[made.versions.of(state, other)] =
               std::make_unique<Blows>(blow, made.versions, Frame::of(state, unit, other)));
}

}  // namespace battlecalc::battle
