#include "framework/engine/exact/window.hpp"

namespace battlecalc {

void Window::trim(double floor) {
  while (!chances.empty() && chances.back() <= floor) chances.pop_back();
  const auto kept = std::ranges::find_if(chances, [&](double chance) { return chance > floor; });
  first += kept - chances.begin();
  chances.erase(chances.begin(), kept);
}

}  // namespace battlecalc
