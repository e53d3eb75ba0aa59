#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

/// What each of a roster file's own names means to one ruleset.
class RosterColumns {
 public:
  struct Meaning {
    std::string target;            ///< A stat's name, `id`, `name`, `cost`, or the schema's `group_key`.
    const Field* field = nullptr;  ///< For a stat or the cost.
    /// Of two columns with one target, the lower rank wins: mapped first, then the least nested.
    int rank = 0;
    std::string mapped_as{};  ///< The key of `columns:` that gave it, folded.
  };

  /// `columns` maps a file's names to stats; its mistakes go to `problems`.
  RosterColumns(const Schema& schema, const Node& columns, Problems& problems);

  /// A nested value's column is its path, as `stats.attack`; the path's last parts are enough to map it.
  const std::optional<Meaning>& meaning(const std::string& column) const;

  /// Whether `columns:` says to leave it out.
  bool ignored(const std::string& column) const;

  bool is_stat(const std::string& column) const;
  bool is_identity(const std::string& column) const;

 private:
  std::optional<Meaning> own_meaning(std::string_view name) const;
  const std::optional<Meaning>* mapping(std::string_view folded) const;

  const Schema& schema_;
  std::map<std::string, std::optional<Meaning>, std::less<>> mapped_;
  mutable std::map<std::string, std::optional<Meaning>> remembered_;
};

}  // namespace battlecalc
