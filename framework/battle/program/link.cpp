#include <cstdint>
#include <utility>
#include <vector>

#include "framework/battle/program/compiler.hpp"

namespace battlecalc::battle {

namespace {

/// The locals that may yet be read, once this instruction has run.
std::uint64_t live_after(const Program& program, const Instruction& in) {
  std::uint64_t live = 0;
  if (in.flow <= Flow::branch || in.flow == Flow::call) live |= in.next()->uses;
  if (in.flow == Flow::branch || in.flow == Flow::jump) live |= in.jump_if(true)->uses;
  for (int index = 0; in.flow == Flow::table && index < in.third; ++index)
    live |= program
                .instructions[static_cast<std::size_t>(
                    program.tables[static_cast<std::size_t>(in.first + index)])]
                .uses;
  return live;
}

/// A call hands over `third` locals from its `second` on, which the routine has from its own first on.
std::uint64_t live_in_routine(const Program& program, const Instruction& call) {
  const Routine& routine = program.routines[static_cast<std::size_t>(call.first)];
  const std::uint64_t given = call.third == 0 ? 0 : ~std::uint64_t{0} >> (64 - call.third);
  return (program.instructions[static_cast<std::size_t>(routine.start)].uses & given) << call.second;
}

/// States that differ only in a local that will never be read are one.
void find_live_locals(Program& program) {
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (std::size_t index = program.instructions.size(); index-- > 0;) {
      Instruction& in = program.instructions[index];
      std::uint64_t live = in.uses | (live_after(program, in) & ~in.sets);
      if (in.flow == Flow::call) live |= live_in_routine(program, in);
      has_grown = std::exchange(in.uses, live) != live || has_grown;
    }
  }
}

}  // namespace

void Compiler::link() {
  std::vector<Instruction>& code = program.instructions;
  // A jump to a plain jump goes straight on.
  for (int& place : labels_) {
    for (int hops = 0; hops < 8 && place < std::ssize(code); ++hops) {
      const Instruction& there = code[static_cast<std::size_t>(place)];
      if (there.flow != Flow::jump || there.pause != Pause::never) break;
      place = labels_[static_cast<std::size_t>(there.jump)];
    }
  }
  for (int index = 0; index < std::ssize(code); ++index) {
    Instruction& in = code[static_cast<std::size_t>(index)];
    if (in.flow == Flow::branch || in.flow == Flow::jump)
      in.jump = labels_[static_cast<std::size_t>(in.jump)] - index;
  }
  for (int& place : program.tables) place = labels_[static_cast<std::size_t>(place)];
  program.wave_over = labels_[static_cast<std::size_t>(wave_over)];
  find_live_locals(program);
}

}  // namespace battlecalc::battle
