#pragma once

#include <string>
#include <vector>

namespace battlecalc {

enum class Format { text, json, csv, markdown };

struct Style {
  Format format = Format::text;
  bool colour = false;
  std::string ruleset{};  ///< With `game`, its title: what JSON says that a table is about.
  std::string game{};
  std::vector<std::string> warnings{};  ///< How the input was read, which JSON has a place for.
};

}  // namespace battlecalc
