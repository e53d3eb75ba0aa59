#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/config/load.hpp"
#include "framework/engine/play/goal.hpp"
#include "framework/engine/play/way.hpp"

namespace battlecalc {

/// What one side should do in a fight, and what that is worth. Each figure is of the goal, as the side sees
/// it.
struct Advice {
  struct Figure {
    double value;
    std::optional<double> error{};  ///< Only when sampled.
  };

  struct Standing {
    std::string name;
    Side side;
    double health;
    std::vector<std::pair<std::string, std::string>> statuses;  ///< Each name, and its value in words.
  };

  /// One way that the fight can stand at the side's first choice.
  struct Juncture {
    std::optional<double> chance;     ///< Empty if it was drawn from too many to list.
    std::vector<std::string> events;  ///< What has happened so far.
    std::vector<Standing> standing;
    std::string unit;
    std::vector<play::Way> options;  ///< The best first.
  };

  struct Action {
    std::string name;
    double chosen;                 ///< The mean times in one fight.
    std::optional<Figure> loss{};  ///< If the side had to do without it.
  };

  Fight fight;  ///< In which the side plays its best.
  Side side;
  play::Goal goal;
  Result result;
  bool is_exact;  ///< Otherwise its play is the best that a search found.
  bool has_choices = false;
  std::optional<Figure> best{};
  std::optional<Figure> habit{};
  std::vector<Juncture> junctures{};  ///< The likeliest first. Empty if none was come to.
  std::vector<std::string> rules{};   ///< Changes to the habit. Where two apply, the later holds.
  std::optional<Figure> by_rules{};
  std::vector<Action> actions{};
};

/// The ruleset must fight battles. With no side given it is for the attacker, unless only the defender's
/// tactics are `best`.
Advice advise(Fight fight, std::optional<Side> side = {});

}  // namespace battlecalc
