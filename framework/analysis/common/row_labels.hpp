#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "framework/config/scenario/stat_path.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

/// A column for the values of a stat or rule, named by its path.
Column stat_column(const StatPath& path);

/// A number, or the text of a value that has one.
Cell stat_cell(const Field& field, const std::optional<Value>& value);

/// "4 Goblin, Ogre", with "then" between waves.
std::string lineup_in_words(const std::vector<Unit>& entries);

/// "Goblin ×4", or just the name of one.
std::string counted_name(const std::string& name, int count);

/// What reports call each side. Unlike `side_names`, it counts an entry of several units: "Goblin ×4".
PerSide<std::string> counted_side_names(const Schema& schema, const Scenario& scenario);

/// "Knight v Orc".
std::string fight_title(const Schema& schema, const Scenario& scenario);

/// Keeps the rows of a table apart when they share a name: the second "Wolf" is "Wolf (2)".
class DistinctNames {
 public:
  std::string operator()(const std::string& name) {
    const int uses = ++uses_[name];
    return uses == 1 ? name : (*this)(name + " (" + std::to_string(uses) + ")");
  }

 private:
  std::map<std::string, int> uses_;
};

}  // namespace battlecalc
