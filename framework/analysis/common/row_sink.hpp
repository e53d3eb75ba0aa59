#pragma once

#include <string>
#include <vector>

#include "framework/model/table.hpp"

namespace battlecalc {

/// Takes a table a row at a time, so that a long one is never held whole.
/// Calls come in order and one at a time, but from any thread.
class RowSink {
 public:
  virtual ~RowSink() = default;
  virtual void begin(const std::string& title, const std::vector<Column>& columns) = 0;
  virtual void add(const Row& row) = 0;
  virtual void end(const std::vector<std::string>& notes) = 0;
};

/// Gives a sink the whole of a table.
inline void write_rows(const Table& table, RowSink& sink) {
  sink.begin(table.title, table.columns);
  for (const Row& row : table.rows) sink.add(row);
  sink.end(table.notes);
}

/// Holds the whole table.
class TableSink final : public RowSink {
 public:
  void begin(const std::string& title, const std::vector<Column>& columns) override {
    table = {.title = title, .columns = columns};
  }
  void add(const Row& row) override { table.rows.push_back(row); }
  void end(const std::vector<std::string>& notes) override { table.notes = notes; }

  Table table;
};

}  // namespace battlecalc
