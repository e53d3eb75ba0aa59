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
  /// Reads `PATH=PART,PART`, where each part is a value or a range. A bare PATH takes each of its names.
  /// Throws BadInput.
  Axis(const Ruleset& ruleset, const WrittenScenario& written, std::string_view text);

  const StatPath& path() const { return path_; }
  std::int64_t size() const { return ends_.back(); }
  Value operator[](std::int64_t index) const;

 private:
  using Part = std::variant<Value, Range>;

  void add(Part part);
  void add_named_values(const WrittenScenario& written);

  StatPath path_;
  std::vector<Part> parts_;
  std::vector<std::int64_t> ends_{0};  ///< How many values come before each part, and then how many in all.
};

}  // namespace battlecalc
