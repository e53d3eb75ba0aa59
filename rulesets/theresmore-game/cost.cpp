#include <algorithm>
#include <charconv>
#include <sstream>

#include "rulesets/theresmore-game/parts.hpp"

namespace battlecalc::theresmore_game {

std::optional<Bill> recruit_cost(const Unit& unit) {
  const Value* text = unit.stats.find("recruit_cost");
  std::istringstream words{text == nullptr ? "" : text->text};
  Bill bill;
  for (std::string word; words >> word;) {
    const std::size_t colon = word.find(':');
    if (colon == 0 || colon == std::string::npos) return std::nullopt;
    std::uint32_t amount = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + colon + 1, end, amount);
    if (error != std::errc{} || stop != end) return std::nullopt;
    bill.push_back({word.substr(0, colon), static_cast<double>(amount)});
  }
  return bill;
}

Bill cost_of_losses(const Scenario& scenario, const Metrics& metrics, std::optional<std::size_t> only) {
  Bill total;
  for (std::size_t index = 0; index < scenario.sides.attacker.size(); ++index) {
    const double lost = metrics[losses_metric(scenario, Side::attacker, index)].value_or(0);
    if (lost == 0 || only.value_or(index) != index) continue;
    for (const auto& [resource, amount] : recruit_cost(scenario.sides.attacker[index]).value_or(Bill{})) {
      auto entry = std::ranges::find(total, resource, &Expense::resource);
      if (entry == total.end()) entry = total.insert(entry, {resource, 0});
      entry->amount += lost * amount;
    }
  }
  return total;
}

}  // namespace battlecalc::theresmore_game
