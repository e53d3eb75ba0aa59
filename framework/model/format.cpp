#include "framework/model/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace battlecalc {
namespace {

std::string with_decimals(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::string format_number(double value) {
  const double size = std::abs(value);
  if (size == 0) return "0";
  if (size < 1e-6 || size >= 1e15 || !std::isfinite(size)) return fmt::format("{:.3g}", value);
  return with_decimals(value, std::max(1, 3 - static_cast<int>(std::floor(std::log10(size)))));
}

std::string format_chance(double chance) {
  if (chance <= 0) return "0%";
  if (chance >= 1) return "100%";
  const double to_nearer_end = 100 * std::min(chance, 1 - chance);
  if (to_nearer_end < 1e-4) return chance < 0.5 ? "<0.0001%" : ">99.9999%";
  return with_decimals(100 * chance, to_nearer_end < 0.01 ? 4 : 2) + "%";
}

}  // namespace battlecalc
