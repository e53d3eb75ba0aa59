#pragma once

#include <string>
#include <vector>

#include "battlecalc/model/table.hpp"

namespace battlecalc {

/// Takes a table a row at a time, so that a long one is never held whole.
class RowSink {
 public:
  virtual ~RowSink() = default;
  virtual void begin(const std::string& title, const std::vector<Column>& columns) = 0;
  virtual void add(const Row& row) = 0;
  virtual void end(const std::vector<std::string>& notes) = 0;
};

}  // namespace battlecalc
