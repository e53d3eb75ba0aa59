#pragma once

#include "framework/commands/core/output.hpp"
#include "framework/report/fight/fight_report.hpp"

namespace battlecalc::commands {

/// `answer`, with the name and title of its game at the head of any JSON.
inline Answer about_game(const Schema& schema, Answer answer) {
  return [ruleset = schema.name, game = game_title(schema), answer = std::move(answer)](Output output) {
    output.style.ruleset = ruleset;
    output.style.game = game;
    answer.write(output);
  };
}

}  // namespace battlecalc::commands
