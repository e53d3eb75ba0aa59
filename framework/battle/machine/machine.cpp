#include "framework/battle/machine/machine.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <tuple>

#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"

namespace battlecalc::battle {

Machine::Machine(const Program& its_program, std::optional<Side> cannot_fall)
    : program(its_program),
      state(program),
      terms(program, chooser),
      aims(*this),
      turns(*this),
      volleys(*this),
      counters(program.counters.size()),
      code_(program.instructions.data()),
      cannot_fall_(cannot_fall),
      all_can_fall_(
          !cannot_fall &&
          std::ranges::all_of(program.kits, [](const Kit& each) { return each.never_falls.is(0); })),
      frame_{&state},
      blows_(program.blows.size()),
      plain_tables_(program.cast.entries.size() <= 64 && all_can_fall_ ? program.blows.size() : 0),
      seen_((2 + Layout::shared_records) * program.layout.width) {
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
  state.words[State::instruction_word] = static_cast<double>(next - code_);
  state.words[State::self_word] = self;
  state.words[State::target_word] = target + 1;
  state.words[State::locals_word] = static_cast<double>(state.locals - state.stack);
  return state.block();
}

void Machine::play(std::size_t steps) {
  last_step_ = steps;
  for (const Instruction* in = next; in != nullptr;) in = in->run(*this, *in);
}

double Machine::step() {
  double instructions = 0;
  const std::size_t steps = progress.steps + 1;
  last_step_ = SIZE_MAX;
  has_struck = false;
  const auto has_decided = [&] {
    return chooser.chosen.attacker.count > 1 || chooser.chosen.defender.count > 1;
  };
  for (const Instruction* in = next; in != nullptr; ++instructions) {
    // A fight that is rolled pauses where the solver would, had the roll more than one way to go.
    has_struck = has_struck || (in->pause == Pause::chance && chooser.random() != nullptr);
    if ((in = in->run(*this, *in)) == nullptr) break;
    const bool has_moved = has_struck || chooser.has_chosen();
    if (in->pause == Pause::always || (has_moved && (in->pause != Pause::never || has_decided())))
      in = stop_at(*in);
  }
  progress.steps = steps;
  return instructions;
}

const Instruction* Machine::enter(const Instruction& call) {
  constexpr std::size_t deepest = 100;
  const Routine& routine = program.routines[static_cast<std::size_t>(call.first)];
  state.reserve(State::frame_words + routine.locals);
  double* const locals = state.top + State::frame_words;
  locals[-4] = static_cast<double>(call.next() - code_);
  locals[-3] = static_cast<double>(locals - state.locals);
  locals[-2] = self;
  locals[-1] = target;
  // There are so few that a call to copy them would cost more.
  const double* const given = state.locals + call.second;
  for (int slot = 0; slot < static_cast<int>(routine.locals); ++slot)
    locals[slot] = slot < call.third ? given[slot] : 0;
  std::tie(state.locals, state.top) = std::pair{locals, locals + routine.locals};

  if (state.top - state.stack > static_cast<std::ptrdiff_t>(10 * deepest)) [[unlikely]] {
    std::size_t depth = 0;
    for (const double* frame = locals; frame[-3] != 0; frame -= static_cast<std::ptrdiff_t>(frame[-3]))
      ++depth;
    if (depth > deepest && !routine.procedure->name.empty() &&
        (routine.procedure->where.line > 0 || depth > 2 * deepest)) {
      throw Refusal(fmt::format("{} sets itself off without end; the limit is {} triggers inside one another",
                                in_quotes(routine.procedure->name), deepest / 2),
                    routine.procedure->where);
    }
  }
  return instruction(routine.start);
}

const Instruction* Machine::leave(bool returns_amount) {
  double* const locals = state.locals;
  state.top = locals - State::frame_words;
  state.locals -= static_cast<std::ptrdiff_t>(locals[-3]);
  self = static_cast<int>(locals[-2]);
  target = static_cast<int>(locals[-1]);
  if (returns_amount) state.locals[amount_slot] = locals[amount_slot];
  return instruction(static_cast<int>(locals[-4]));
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

double Machine::work_out(int site, int unit, int other) {
  if (other == nobody) other = state.front(opponent(state.side_of(unit)));
  const formula::Glance* glance = terms.glance(site, state, other);
  if (glance == nullptr || (sees_drafts && !state.touched.empty()))
    return work_out_in_full(site, unit, other);
  const double* words = glance->source == formula::Op::local
                            ? state.locals
                            : state.record(glance->source == formula::Op::self_word ? unit : other);
  return glance->of(words[glance->word]);
}

[[gnu::noinline]] double Machine::work_out_in_full(int site, int unit, int other) {
  return terms.value(site, frame(unit, other));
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

void Machine::note_plain_tables(int site, const Blows& blows) {
  if (plain_tables_.empty()) return;
  std::vector<PlainTables>& by_entry = plain_tables_[static_cast<std::size_t>(site)];
  by_entry.resize(program.cast.entries.size());
  PlainTables& tables = by_entry[static_cast<std::size_t>(state.entry_of(target))];
  for (std::size_t strike = 0; strike < tables.size(); ++strike) {
    const BlowTable* table = blows.table_for(strike);
    tables[strike] = table != nullptr && table->only_damages ? table : nullptr;
  }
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
