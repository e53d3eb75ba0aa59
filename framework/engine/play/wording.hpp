#pragma once

#include <functional>
#include <string>
#include <vector>

#include "framework/engine/play/playbook.hpp"

namespace battlecalc::play {

using UnitNamer = std::function<std::string(int)>;

std::string name_of_entry(const battle::Program& program, int entry);

/// One option without its target: "drink a potion", "hold", "pass up retreat".
std::string deed_in_words(const battle::Machine& machine, const battle::Decision& decision,
                          std::size_t option, const UnitNamer& name_of_unit);
/// The same with its target: "attack Goblin 2".
std::string option_in_words(const battle::Machine& machine, const battle::Decision& decision,
                            std::size_t option, const UnitNamer& name_of_unit);

/// A sentence for each change to the habit. Where two apply, the later holds.
std::vector<std::string> playbook_in_words(const Playbook& playbook, const battle::Program& program,
                                           Side side);

}  // namespace battlecalc::play
