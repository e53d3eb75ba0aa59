#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "framework/engine/play/lessons.hpp"
#include "framework/engine/play/solved_game.hpp"

namespace battlecalc::play {

/// The side's next decision at a node of a solved game, once it has made those in `made`. An option's worth
/// is against the other side's mix, with the best of the side's own later decisions at that node.
/// Empty if the side has no more to decide there.
std::optional<Lesson> weigh_decision(const SolvedGame& game, NodeId node, Side side,
                                     std::span<const std::size_t> made, std::span<const Fact> facts = {});

/// The decisions that the side meets under best play. Of very many, some stand for others.
std::vector<Lesson> lessons_of(const std::shared_ptr<const SolvedGame>& game, Side side,
                               std::span<const Fact> facts, const Settings& settings);

}  // namespace battlecalc::play
