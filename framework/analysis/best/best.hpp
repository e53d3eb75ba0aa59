#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "framework/analysis/best/shop.hpp"
#include "framework/analysis/common/shard.hpp"
#include "framework/model/result.hpp"
#include "framework/model/table.hpp"

namespace battlecalc {

struct BestRequest {
  static constexpr std::size_t shown = 5;

  std::string metric{};  ///< When empty, the side's score, or a headline that is no win chance.
  bool maximise = true;
  std::vector<std::string> metrics{};  ///< The table's other columns. The ruleset's usual few when empty.
  std::int64_t max_fights = max_grid_rows;
};

struct BestChoices {
  struct Bought {
    Shop::Product product;
    int count;
  };

  struct Entry {
    std::vector<Bought> bought;
    double cost;
    std::optional<double> behind;  ///< How far short of the best it is, if it wins as surely.
    bool tied;                     ///< It is not the best, but cannot be told apart from it.
    Result result;
  };

  Side side;
  Shop::Kind kind;
  MetricInfo goal;
  bool maximise;
  bool exhaustive;
  std::size_t tried;
  std::vector<Entry> best{};
  /// Its title is the answer in a sentence. `rank`, `choice`, `cost`, `behind`, then the figure columns.
  Table table{};
  std::string spare_metric{};  ///< One whose columns people can do without, as the title gives it.
};

/// The few best of what `shop` offers. Throws BadInput if no choice has an answer.
BestChoices find_best(const Fight& fight, const Shop& shop, const BestRequest& request);

}  // namespace battlecalc
