#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "framework/document/errors.hpp"
#include "framework/model/battle.hpp"
#include "framework/model/result.hpp"
#include "framework/model/scenario.hpp"
#include "framework/model/table.hpp"
#include "framework/policy/duel.hpp"
#include "framework/ruleset/roster.hpp"

namespace battlecalc {

namespace battle {
struct Rules;
}

namespace detail {
struct History;
struct Origin;
}  // namespace detail
struct Planner;
struct Ruleset;

/// What a ruleset's own metric may be worked out from.
struct MetricInput {
  const Ruleset& ruleset;
  const Scenario& scenario;
  const Metrics& metrics;  ///< The standard ones, and its own that come earlier.
};

/// A metric that a ruleset adds. If it rests on sampled ones, the engine finds its standard error.
struct OwnMetric {
  MetricInfo info;
  std::function<std::optional<double>(const MetricInput&)> compute{};
  Stats changed_rules{};  ///< If there are any, `compute` sees the same fight under these rules.
  std::string same_as{};  ///< In place of `compute`: another metric, whose error and interval it shares.
  std::optional<std::vector<std::string>> rests_on{};  ///< Not public: all the metrics that `compute` reads.
  bool races_need_no_change = false;      ///< Not public: a race gives it without `changed_rules`.
  bool is_charted = false;                ///< Not public: a report draws its histogram.
  std::optional<MetricInfo> of_a_unit{};  ///< Not public: what each entry's result calls its part of it.
};

namespace detail {
/// Why the rules will not take one of a scenario's entries.
struct Objection {
  std::string words;
  std::optional<Side> side{};  ///< Empty if it is to the scenario's rules.
  std::size_t entry = 0;
};

/// What a ruleset in the language says of a fight, in its own words. Each part may be empty.
struct Voice {
  std::function<std::vector<Objection>(const Scenario&)> refuse{};
  std::function<std::vector<std::string>(const Scenario&)> warn_first{};
  /// The report's opening, given what it calls the sides; or "".
  std::function<std::string(const Scenario&, const Metrics&, const PerSide<std::string>&)> sentence{};
  std::vector<std::string> metrics{};  ///< Those that a sentence or a headline may need.
};
}  // namespace detail

/// A ruleset's own words on a result. Each part may be empty.
struct Commentary {
  std::string headline{};  ///< In place of the usual first line.
  std::string verdict{};
  std::vector<Table> tables{};
};

/// One game's combat. Only `schema`, and `duel` or `battle`, are needed.
struct Ruleset {
  Schema schema;
  std::optional<DuelSlots> duel{};

  /// For what is no duel: the battle, its rules in words, and how a side's attack is worked out.
  std::function<Battle(const Scenario&)> battle{};
  std::vector<Working> mechanics{};
  std::function<std::vector<Working>(const Scenario&, Side)> explain{};

  /// Mistakes that the schema cannot see, each with its `path`.
  std::function<std::vector<Problem>(const Scenario&)> check{};
  std::vector<OwnMetric> metrics{};
  std::function<std::vector<std::string>(const Scenario&, const Result&)> warn{};
  std::function<Commentary(const Ruleset&, const Scenario&, const Result&)> comment{};
  std::shared_ptr<const Roster> roster{};
  std::shared_ptr<const Planner> planner{};
  std::shared_ptr<const detail::Origin> origin{};    ///< Not public: what the language compiled it from.
  std::shared_ptr<const detail::History> history{};  ///< Not public: for the upgrade step.
  std::shared_ptr<const battle::Rules> combat{};  ///< Not public: what the language gives in place of `duel`.
  detail::Voice voice{};                          ///< Not public.

  /// Whether its fights are made of units' blows, and are not a `battle` of its own alone.
  bool has_combat() const { return duel || combat; }
};

/// Not public. The ruleset must have combat.
std::shared_ptr<const battle::Rules> combat_of(const Ruleset& ruleset);

Battle make_battle(const Ruleset& ruleset, const Scenario& scenario);

/// The attack that `side` would make at the start. Empty when it needs `Context::draw`, or is made of steps.
std::optional<Strike> first_strike(const Ruleset& ruleset, const Scenario& scenario, Side side);

using SideMetric = std::function<std::optional<double>(const MetricInput&, Side)>;

/// Adds the metrics `attacker_NAME` and `defender_NAME`.
void add_for_each_side(Ruleset& ruleset, const MetricInfo& info, const SideMetric& compute);

}  // namespace battlecalc
