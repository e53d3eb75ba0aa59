#pragma once

#include <memory>

#include "framework/engine/play/goal.hpp"
#include "framework/engine/play/playbook.hpp"

namespace battlecalc::play {

/// The best playbook that sampling finds for each side that plays its best. It is empty unless it beats the
/// habit on fights that had no part in choosing it. The work is a few times that of the settings' trials.
PerSide<Playbook> search_playbooks(const std::shared_ptr<const battle::Program>& program, const Goal& goal,
                                   const Settings& settings);

}  // namespace battlecalc::play
