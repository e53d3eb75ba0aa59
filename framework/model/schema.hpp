#pragma once

#include <functional>
#include <memory>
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
  word,  ///< Any one word, folded as a choice's is.
  list,
  record,
};

/// What a stat means in any game, so that games can be compared.
enum class Role { none, attack, defence, health, cost };

struct RecordKind;
struct Scenario;

/// One stat of a unit, one rule of the fight, or one field of a record.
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
  std::shared_ptr<const Field> item{};  ///< Of a list: what each item is. `min` and `max` bound its length.
  std::shared_ptr<const RecordKind> record{};  ///< Of a record.
  bool distinct = false;                       ///< Of a list: no item may come twice.

  bool required() const { return !default_value && !optional; }
};

/// A kind of thing that has values of its own, such as a weapon or a move.
struct RecordKind {
  std::string name;
  std::vector<Field> fields;
  std::vector<Value> table{};  ///< The named ones.
  /// What people call each of the table's, where its `text` is an id. It may be shorter than the table.
  std::vector<std::string> titles{};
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
  std::vector<Field> statuses{};           ///< What an entry's `status` may set.
  std::vector<std::shared_ptr<const RecordKind>> records{};
  /// Not public: another headline for some scenarios, and "" for the rest.
  std::function<std::string(const Scenario&)> other_headline{};

  std::string headline_of(const Scenario& scenario) const {
    const std::string other = other_headline ? other_headline(scenario) : "";
    return other.empty() ? headline : other;
  }
};

}  // namespace battlecalc
