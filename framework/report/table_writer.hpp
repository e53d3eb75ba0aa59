#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "battlecalc/model/table.hpp"

namespace battlecalc {

enum class Format { text, json, csv, markdown, html };

struct Style {
  Format format = Format::text;
  bool colour = false;
};

void write_table(std::ostream& out, const Table& table, const Style& style);

}  // namespace battlecalc
