#include "framework/analysis/best/shop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "framework/analysis/common/budget.hpp"
#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/stat_path.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

std::uint64_t slot_bits(const Item& item, std::map<std::string, std::size_t>& slots) {
  constexpr std::size_t most_slots = 64;
  std::uint64_t bits = 0;
  for (const std::string& slot : item.slots) {
    const std::size_t bit = slots.emplace(slot, slots.size()).first->second;
    if (bit >= most_slots)
      throw Refusal(fmt::format("the items have more slots than the limit of {}", most_slots));
    bits |= std::uint64_t{1} << bit;
  }
  return bits;
}

}  // namespace

Shop gear_shop(const Fight& fight, std::string_view wearer, std::optional<double> budget) {
  const PathParts parts(fmt::format("{}.gear", wearer));
  if (!parts.side())
    throw BadInput("gear is for the attacker, the defender or one unit, as attacker.knight, not " +
                   in_quotes(wearer));
  const Side side = *parts.side();
  const std::vector<Unit>& entries = fight.scenario.sides[side];
  if (parts.unit.empty() && entries.size() > 1)
    throw BadInput(fmt::format("the {0} has {1} units; say which is to get gear, as in {0}.1", name_of(side),
                               entries.size()));
  const std::size_t entry = parts.pick(NameIndex(entries));
  WrittenScenario written = written_scenario(fight);
  if (!written.items || written.items->all.empty())
    throw BadInput("the scenario has no 'items' to choose gear from");
  const std::shared_ptr<const Items> items = written.items;

  std::vector<std::size_t> places;
  std::vector<std::string> unpriced;
  for (std::size_t place = 0; place < items->all.size(); ++place) {
    if (budget && !items->all[place].cost) {
      unpriced.push_back(items->all[place].name);
    } else {
      places.push_back(place);
    }
  }
  if (places.empty())
    throw BadInput("a budget needs items that have a 'cost'; write 'cost: 0' for a free one");
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return items->all[place].cost.value_or(0); });
  std::vector<Shop::Product> products;
  std::vector<Offer> offers;
  std::map<std::string, std::size_t> slots;
  for (const std::size_t place : places) {
    products.push_back({.name = items->all[place].name, .place = place});
    offers.push_back({items->all[place].cost.value_or(0), slot_bits(items->all[place], slots)});
  }
  // All else is worked out once, and only this entry is left bare.
  Scenario bare = fight.scenario;
  bare.sides[side][entry] = written.scenario.sides[side][entry];
  const auto scenario_with = [=, &schema = fight.ruleset->schema](const Choice& choice) {
    Gear gear;
    for (const Purchase& purchase : choice) gear.push_back(places[purchase.offer]);
    std::ranges::sort(gear);
    Scenario scenario = bare;
    items->equip(schema, gear, scenario.sides[side][entry]);
    return scenario;
  };
  Shop shop{
      side, Shop::Kind::gear, std::move(products),
      std::make_shared<Baskets>(std::move(offers), budget.value_or(std::numeric_limits<double>::infinity()),
                                std::numeric_limits<int>::max()),
      scenario_with};
  if (!unpriced.empty()) {
    shop.notes.push_back(as_warning(fmt::format("left out, with no cost: {}; write 'cost: 0' for a free item",
                                                list_in_words(unpriced, "and", 40))));
  }
  return shop;
}

Shop army_shop(const Fight& fight, Side side, std::vector<Entrant> units, double budget,
               std::optional<int> copies) {
  require_room_for_an_army(*fight.ruleset, side);
  std::vector<std::string> left_out;
  std::erase_if(units, [&](const Entrant& unit) {
    const bool out = !(unit.cost > 0) || !unit.problem.empty();
    if (out) left_out.push_back(unit.name);
    return out;
  });
  if (units.empty())
    throw BadInput("there is nothing to buy: each unit needs all its stats, and a 'cost' above 0");
  std::ranges::stable_sort(units, {}, &Entrant::cost);
  if (affordable(budget, *units.front().cost) < 1) {
    throw BadInput({{.message = fmt::format("a budget of {} buys no unit; the cheapest, {}, costs {}",
                                            format_number(budget), in_quotes(units.front().name),
                                            format_number(*units.front().cost)),
                     .path = "budget"}});
  }
  constexpr int most = max_side_units;
  std::vector<Shop::Product> products;
  std::vector<Offer> offers;
  for (const Entrant& unit : units) {
    products.push_back({unit.name, unit.units.front().id});
    offers.push_back({.cost = *unit.cost, .most = copies.value_or(most)});
  }
  const auto scenario_with = [&fight, side, units](const Choice& choice) {
    Scenario scenario = fight.scenario;
    scenario.sides[side].clear();
    for (const auto& [offer, count] : choice)
      add_units(scenario.sides[side], *fight.ruleset, units[offer].units.front(), count);
    return scenario;
  };
  Shop shop{side, Shop::Kind::army, std::move(products),
            std::make_shared<Baskets>(std::move(offers), budget, most), scenario_with};
  if (!left_out.empty())
    shop.notes.push_back(
        as_warning("left out, for want of a cost or a stat: " + list_in_words(left_out, "and")));
  if (affordable(budget, *units.front().cost) > most)
    shop.notes.push_back(fmt::format("An army has at most {} units.", most));
  if (copies) shop.notes.push_back(fmt::format("An army has at most {} of each unit.", *copies));
  return shop;
}

Shop order_shop(const Fight& fight, Side side) {
  std::vector<Unit> entries = fight.scenario.sides[side];
  std::erase_if(entries, [](const Unit& entry) { return entry.count == 0; });
  if (entries.size() < 2)
    throw BadInput(fmt::format("the {} is one entry, so it has only one order", name_of(side)));
  if (entries.back().wave > 0)
    throw BadInput("the defender comes in waves; find the order of each in a scenario of its own");
  std::vector<Shop::Product> products;
  DistinctNames distinct;
  for (const Unit& entry : entries) {
    const std::string name = entry.name.empty() ? fmt::format("Unit {}", products.size() + 1) : entry.name;
    products.push_back({distinct(name), entry.id, products.size(), entry.count});
  }
  const auto scenario_with = [&fight, side, entries](const Choice& choice) {
    Scenario scenario = fight.scenario;
    scenario.sides[side].clear();
    for (const Purchase& purchase : choice) scenario.sides[side].push_back(entries[purchase.offer]);
    return scenario;
  };
  return {side, Shop::Kind::order, std::move(products), std::make_shared<Orders>(entries.size()),
          scenario_with};
}

}  // namespace battlecalc
