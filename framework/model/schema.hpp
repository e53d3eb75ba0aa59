#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/model/side.hpp"
#include "framework/model/stats.hpp"

namespace battlecalc {

enum class Type {
  whole,
  real,
  fraction,  ///< `0.15` or `15%`; from 0 to 1 unless the field says otherwise.
  flag,
  choice,  ///< One of the field's names.
  dice,
  text,
};

/// What a stat means in any game, so that games can be compared.
enum class Role { none, attack, defence, health, cost };

/// One stat of a unit, or one rule of the fight.
struct Field {
  std::string name;
  Type type = Type::real;
  std::optional<double> min{};
  std::optional<double> above{};  ///< Like `min`, but the bound itself is refused.
  std::optional<double> max{};
  std::vector<Value> names{};  ///< A choice's options, or names that may stand for a number.
  std::optional<Value> default_value{};
  bool optional = false;  ///< May be left out though it has no default; the ruleset works it out.
  Role role = Role::none;
  PerSide<std::optional<Value>> example{};  ///< The defender's is the attacker's unless given.
  std::string unit{};
  std::vector<std::string> aliases{};
  std::string help{};
  /// For forms: it matters only while one of these holds, each as `self.style=melee` or `target.style=magic`.
  std::vector<std::string> only_with{};

  bool required() const { return !default_value && !optional; }
};

struct SideSchema {
  std::string name{};     ///< What the game calls this side: "Player".
  bool several = false;   ///< The side is a list of units.
  std::string example{};  ///< In the short form, for a ruleset with a roster: "archer 7, catapult".
};

/// Everything that a ruleset's scenarios may say. It alone drives validation, help, sweeps and forms.
struct Schema {
  std::string name;
  std::string summary{};
  std::vector<Field> stats{};
  std::vector<Field> rules{};
  PerSide<SideSchema> sides{{.name = "Attacker"}, {.name = "Defender"}};
  std::string headline = "attacker_win";    ///< The metric that answers this game's question.
  std::vector<std::string> report{};        ///< Metrics to show after the outcomes; `SIDE_x` shows both.
  PerOutcome<std::string> outcome_words{};  ///< The game's words, where the usual ones do not fit.
  Stats fair_rules{};                       ///< The rules under which a mirror match is a fair duel.
  std::string bare_number{};  ///< The stat that a number sets in the short form; else the health.
  std::string group_key{};    ///< The key that names one of the roster's groups as a whole side: "army".
  std::vector<std::string> assumptions{};  ///< What a reader of the results should know.
  std::string title{};                     ///< The game's name for people, where that is not its `name`.
};

}  // namespace battlecalc
