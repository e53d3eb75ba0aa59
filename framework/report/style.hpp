#pragma once

namespace battlecalc {

enum class Format { text, json, csv, markdown };

struct Style {
  Format format = Format::text;
  bool colour = false;
};

}  // namespace battlecalc
