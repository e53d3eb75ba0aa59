#include "apps/site/shared_rows.hpp"

#include <nlohmann/json.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

#include "framework/document/errors.hpp"

namespace battlecalc::site {
namespace {

// Figures travel as CBOR which, unlike JSON's text, keeps infinities.
using Packed = nlohmann::ordered_json;

template <std::semiregular T>
Packed pack(const std::optional<T>& value) {
  return value ? Packed(*value) : Packed();
}

template <std::semiregular T>
void unpack(const Packed& packed, std::optional<T>& value) {
  if (!packed.is_null()) value = packed.get<T>();
}

Packed pack(const Figures& figures) {
  // Naming every member stops this compiling when one is added.
  const auto& [metrics, method, problem, refused, warning, outcomes] = figures;
  Packed pairs = Packed::array();
  for (const auto& [value, error] : metrics) pairs.push_back(Packed::array({pack(value), pack(error)}));
  return Packed::array({pairs, pack(method), problem, refused, warning, outcomes.values});
}

Figures unpack(const Packed& packed) {
  Figures figures;
  for (const Packed& pair : packed[0]) {
    Figures::Figure& figure = figures.metrics.emplace_back();
    unpack(pair[0], figure.value);
    unpack(pair[1], figure.standard_error);
  }
  unpack(packed[1], figures.method);
  packed[2].get_to(figures.problem);
  packed[3].get_to(figures.refused);
  packed[4].get_to(figures.warning);
  packed[5].get_to(figures.outcomes.values);
  return figures;
}

}  // namespace

RowRunner rows_within(std::chrono::milliseconds patience, std::function<void()> on_giving_up) {
  return [=](RowSpan rows, Settings settings, const RowWork& work, const RowTaker& take) {
    using Clock = std::chrono::steady_clock;
    const std::int64_t count = rows.last - rows.first;
    if (count > 1) settings.should_stop = [end = Clock::now() + patience] { return Clock::now() >= end; };
    try {
      for_each_row(rows, settings, work, take);
    } catch (const Interrupted&) {
      on_giving_up();
      settings.on_progress(1);
      throw SlowRows{count};
    }
  };
}

RowRunner rows_of_shard(Shard shard, std::function<void(double)> on_progress) {
  return [=](RowSpan rows, Settings settings, const RowWork& work, const RowTaker&) {
    const RowSpan own = shard.of(rows.last - rows.first);
    settings.on_progress = on_progress;
    Packed all = Packed::array();
    for_each_row({rows.first + own.first, rows.first + own.last}, settings, work,
                 [&](std::int64_t, const Figures& figures) { all.push_back(pack(figures)); });
    throw ShardDone{Packed::to_cbor(all)};
  };
}

RowRunner rows_from(std::vector<std::string> shards) {
  return [shards = std::move(shards)](RowSpan rows, const Settings&, const RowWork&, const RowTaker& take) {
    std::int64_t row = rows.first;
    for (const std::string& shard : shards) {
      for (const Packed& packed : Packed::from_cbor(shard)) take(row++, unpack(packed));
    }
    if (row != rows.last) throw std::logic_error("the shards do not make up the table");
  };
}

}  // namespace battlecalc::site
