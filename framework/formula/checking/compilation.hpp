#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/document/problems.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/formula/parsing/syntax.hpp"
#include "framework/model/metrics.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc::formula {

/// A formula that has been read.
struct Written {
  std::shared_ptr<const Source> source;
  std::optional<Syntax> syntax{};  ///< Empty when it has a mistake that is already reported.
};

/// A look-up table, or one of its rows. A row is a cell, or has rows of its own for the next key.
struct LookUp {
  std::string key;
  Location where;
  Written cell;  ///< With `rows`, only its name and place.
  std::vector<LookUp> rows{};
};

/// A `let` with parameters.
struct Function {
  std::vector<std::string> parameters;
  Written body;
};

struct StatusName {
  std::string name;                  ///< That of a part of a condition has a dot: "burn.stacks".
  std::optional<Written> initial{};  ///< Empty for one that starts at 0, or that a C++ ruleset brought.
  std::optional<Shape> shape{};      ///< Unless it follows from the first value.
  Holder holder = Holder::unit;
  bool is_hidden = false;           ///< It is no name of the author's.
  bool is_quiet = false;            ///< The log does not tell of it.
  bool is_shuffled = false;         ///< It is a list whose order does not matter.
  std::optional<Field> declared{};  ///< Its bounds hold whatever it is set to.
};

/// What a condition does to a stat while it lasts.
struct StatChange {
  std::string condition;
  std::string stat;
  Op op;  ///< `add`, `multiply`, or `constant` for a new value.
  Written amount;
};

/// What is known of one ruleset while it is compiled: its names, and its mistakes so far.
struct Compilation {
  Schema schema;
  std::string health{};  ///< The stat that is a unit's health.
  std::map<std::string, Written> defaults{};
  std::map<std::string, Formula> bound_defaults{};
  std::set<std::string> loose_defaults{};  ///< The stats whose bounds do not hold their defaults.
  std::map<std::string, Written> lets{};
  std::map<std::string, LookUp> tables{};
  std::map<std::string, Function> functions{};
  std::deque<StatusName> statuses{};
  std::optional<Written> first_health{};
  std::set<std::string> conditions{};
  std::vector<StatChange> stat_changes{};
  std::map<std::string, Shape> chosen{};  ///< `action`, and the name of each action's `for_each`.
  std::shared_ptr<Words> words = std::make_shared<Words>();
  std::vector<std::string> metrics{};
  std::vector<MetricInfo> known_metrics{};     ///< Those of `metrics` that have no mistake.
  std::set<std::string> unreserved_metrics{};  ///< Standard ones whose names a file may take for its own.
  Problems problems{};
  std::vector<std::string> doubts{};  ///< What is allowed, but seldom meant.
  std::size_t operations = 0;
  bool names_are_rules = false;  ///< Outside a ruleset: every name is one of the schema's rules.

  bool explodes = false;
  bool heals = false;

  std::optional<std::size_t> status_named(std::string_view name) const;
  bool has_max_health() const;
  /// All that may follow `self.`.
  std::vector<std::string> member_names() const;
  /// Whether it is an option of some choice, or names a record of some table.
  bool is_option(const std::string& word) const;

  Written read_formula(const Node& node, std::string label);
  Written read_formula(const Node& node) { return read_formula(node, node.key); }
  /// A value as `field` takes it, or nothing after a mistake.
  std::optional<Value> read(const Node& node, const Field& field);
  std::string read_text(const Node& node);
  bool read_flag(const Node& node);
  /// The place of the value among `options`; 0 after a mistake.
  std::size_t read_choice(const Node& node, std::span<const std::string_view> options);
  /// The values of a map of the author's own names. A missing or empty map has none.
  std::span<const Node> entries(const Node* map);
  /// The items of a list, where a single value is a list of one.
  std::span<const Node> items(const Node* list);
  bool is_metric(const std::string& name) const {
    return std::ranges::count(metrics, name) > 0 || detail::is_a_percentile(name, known_metrics);
  }
  /// Whether a `let` of this metric's name goes before it.
  bool is_unreserved(const std::string& name) const {
    return unreserved_metrics.contains(name) ||
           (detail::read_percentile(name) && std::ranges::count(metrics, name) == 0);
  }
  void doubt(std::string note) {
    if (std::ranges::count(doubts, note) == 0) doubts.push_back(std::move(note));
  }
  /// The folded key of `entry`, which formulas must be able to name.
  std::string name_of(const Node& entry);
};

/// The stock policy that a part names, alone or under `policy`. "" when it names none, and is a formula.
/// Empty after a mistake.
std::optional<std::string> policy_of(const Node& part, std::span<const std::string_view> policies,
                                     Compilation& compilation);

/// A map whose keys the language fixes. It reports any others.
class Section {
 public:
  enum class OtherKeys { are_mistakes, may_hold_anchors };

  Section(const Node& map, std::string what, const std::vector<std::string>& keys, Compilation& compilation,
          OtherKeys others = OtherKeys::are_mistakes);

  const Location& where() const { return map_.where; }
  /// Null when it is not given.
  const Node* operator[](std::string_view key) const;
  /// The same, but that is a mistake.
  const Node* required(std::string_view key) const;

 private:
  const Node& map_;
  std::string what_;
  Problems& problems_;
  std::map<std::string, const Node*, std::less<>> values_;
};

}  // namespace battlecalc::formula
