#pragma once

#include <cstdint>
#include <string_view>
#include <variant>
#include <vector>

#include "framework/analysis/common/range.hpp"
#include "framework/config/load.hpp"
#include "framework/config/scenario/stat_path.hpp"

namespace battlecalc {

/// A stat or rule, and the values that a sweep gives it. A range is never spelled out in memory.
class Axis {
 public:
  /// Reads `PATH=ITEM,ITEM`, where each item is a value or a range. A bare PATH takes each of its names.
  /// Throws BadInput.
  Axis(const Fight& fight, std::string_view text);

  const StatPath& path() const { return path_; }
  std::int64_t size() const { return ends_.back(); }
  Value operator[](std::int64_t index) const;

 private:
  using Item = std::variant<Value, Range>;

  void add(Item item);
  void add_named_values();

  StatPath path_;
  std::vector<Item> items_;
  std::vector<std::int64_t> ends_{0};  ///< How many values come before each item, and then how many in all.
};

}  // namespace battlecalc
