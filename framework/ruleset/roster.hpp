#pragma once

#include <string>
#include <vector>

#include "framework/document/errors.hpp"
#include "framework/model/scenario.hpp"

namespace battlecalc {

/// Ready-made units. Each holds only the stats that its source gives, with no defaults filled in.
struct Roster {
  /// Several units that may be named as a whole side.
  struct Group {
    std::string id;
    std::string name;
    std::vector<Unit> units;
  };

  /// Not public. A row of the source that has mistakes, which stop only whoever asks for it.
  struct BadRow {
    std::string id{};  ///< Empty, as is the name, if it has neither.
    std::string name{};
    std::vector<Problem> problems{};
    bool is_group = false;
    bool is_no_mistake = false;  ///< Its map leaves it out, or it is an id that several sound rows have.
    /// Where each mistake is in the cell of a stat: those stats, the rest of the unit, and its place in
    /// `units`.
    std::vector<std::string> bad_stats{};
    Unit rest{};
    std::size_t place = 0;
  };

  std::vector<Unit> units{};
  std::vector<Group> groups{};
  std::vector<BadRow> bad_rows{};  ///< Not public.
};

}  // namespace battlecalc
