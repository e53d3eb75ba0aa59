#include "framework/analysis/matrix/fair_cost.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "framework/analysis/common/budget.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/matrix/both_orders.hpp"
#include "framework/config/limits.hpp"

namespace battlecalc {
namespace {

/// Most counts that a search tries win or lose by far, which this many trials in each seat show.
constexpr std::int64_t trials_of_a_glance = 16;
constexpr double clear_at_a_glance = 0.6;  // Over three standard errors.
/// One more unit moves a battle's odds by far more than the error of this many trials.
constexpr std::int64_t trials_of_a_probe = 250;
/// In a large roster each unit meets only this many others, and the fit carries the ratios round.
constexpr std::size_t most_opponents = 8;
/// A unit whose price is out by more than this many times is past pricing.
constexpr int widest_error = 16;

/// The army that the budget buys of one unit, against any number of another.
class BreakEven {
 public:
  BreakEven(const Fight& fight, const Settings& settings, const Entrant& held, const Entrant& varied,
            double budget)
      : fight_(fight),
        settings_(settings),
        held_(held),
        varied_(varied),
        held_count_(static_cast<int>(affordable(budget, *held.cost))),
        start_(static_cast<int>(affordable(budget, *varied.cost))) {}

  /// How many of the varied unit are worth one of the held. Empty if a fight has no answer, or no number from
  /// 1 to the limit breaks even.
  std::optional<double> ratio() {
    const std::optional<int> first_not_to_lose = first_where([](double lead) { return lead > -even; });
    const std::optional<int> first_to_win = first_where([](double lead) { return lead > even; });
    if (!first_not_to_lose || !first_to_win || failed_) return std::nullopt;
    double count = (*first_not_to_lose + *first_to_win - 1) / 2.0;
    if (first_to_win == first_not_to_lose) {
      if (first_to_win == 1) return std::nullopt;
      const double below = std::min(-even, lead_of(*first_to_win - 1, 1));
      count = *first_to_win - 1 + below / (below - std::max(even, lead_of(*first_to_win, 1)));
    }
    return count / held_count_;
  }

 private:
  static constexpr double even = 1e-7;

  struct Lead {
    double value;
    bool is_settled;
  };

  /// The varied side's wins less its losses. A glance will do if it finds that as far from 0 as `clear`.
  double lead_of(int count, double clear = clear_at_a_glance) {
    auto known = leads_.find(count);
    if (known == leads_.end()) known = leads_.emplace(count, play(count, trials_of_a_glance)).first;
    Lead& lead = known->second;
    if (!lead.is_settled && std::abs(lead.value) < clear) lead = play(count, settings_.trials);
    return lead.value;
  }

  Lead play(int count, std::int64_t trials) {
    const Ruleset& ruleset = *fight_.ruleset;
    Scenario scenario{.rules = fight_.scenario.rules,
                      .tactics = fight_.scenario.tactics,
                      .plays_best = fight_.scenario.plays_best,
                      .goal = fight_.scenario.goal};
    add_units(scenario.sides.attacker, ruleset, varied_.units.front(), count);
    add_units(scenario.sides.defender, ruleset, held_.units.front(), held_count_);
    Settings settings = settings_;
    settings.trials = std::min(trials, settings_.trials);
    const Figures figures = work_out_both_orders(ruleset, std::move(scenario), settings, {});
    failed_ = failed_ || !figures.method;
    return {figures.outcomes[Outcome::attacker_win] - figures.outcomes[Outcome::defender_win],
            figures.method != Method::simulate || trials >= settings_.trials};
  }

  /// The least count whose lead passes: by steps that double from the count at equal cost, then by bisection.
  std::optional<int> first_where(bool (*passes)(double)) {
    const int most = std::min(static_cast<int>(max_side_units), widest_error * std::max(start_, 4));
    int low = start_;
    int high = start_;
    for (int step = 1 + start_ / 4; low > 0 && passes(lead_of(low)); step *= 2)
      high = std::exchange(low, std::max(0, low - step));
    for (int step = 1 + start_ / 4; !passes(lead_of(high)); step *= 2) {
      if (high == most || failed_) return std::nullopt;
      low = std::exchange(high, std::min(most, high + step));
    }
    while (high - low > 1) {
      const int middle = std::midpoint(low, high);
      (passes(lead_of(middle)) ? high : low) = middle;
    }
    return high;
  }

  const Fight& fight_;
  const Settings& settings_;
  const Entrant& held_;
  const Entrant& varied_;
  int held_count_;
  int start_;
  std::map<int, Lead> leads_;
  bool failed_ = false;
};

struct PricedPair {
  std::size_t held;
  std::size_t varied;
  std::optional<double> ratio{};  ///< The held unit's price over the varied one's.
};

std::vector<PricedPair> pairs_to_price(const std::vector<Entrant>& units) {
  const std::size_t others = units.size() - 1;
  const std::size_t opponents = std::min(others, most_opponents);
  std::vector<PricedPair> pairs;
  for (std::size_t held = 0; held < units.size(); ++held) {
    for (std::size_t opponent = 0; opponent < opponents; ++opponent) {
      const std::size_t varied = (held + 1 + opponent * others / opponents) % units.size();
      if (units[held].problem.empty() && units[varied].problem.empty()) pairs.push_back({held, varied});
    }
  }
  return pairs;
}

struct PriceLink {
  std::size_t other;
  double log_ratio;  ///< Of this unit's price to the other's.
};

/// The units that ratios link to `start`, directly or not.
std::vector<std::size_t> linked_to(std::size_t start, const std::vector<std::vector<PriceLink>>& links,
                                   std::vector<bool>& seen) {
  std::vector<std::size_t> group{start};
  seen[start] = true;
  for (std::size_t next = 0; next < group.size(); ++next) {
    for (const PriceLink& link : links[group[next]]) {
      if (!seen[link.other]) group.push_back(link.other);
      seen[link.other] = true;
    }
  }
  return group;
}

/// Gauss-Seidel on the normal equations, which converges on any connected group.
std::vector<double> fit_log_prices(const std::vector<std::size_t>& group,
                                   const std::vector<std::vector<PriceLink>>& links) {
  constexpr int most_passes = 10'000;
  std::vector<double> logs(links.size());
  double moved = 1;
  for (int pass = 0; pass < most_passes && moved > 1e-12; ++pass) {
    moved = 0;
    for (const std::size_t unit : group) {
      double sum = 0;
      for (const PriceLink& link : links[unit]) sum += logs[link.other] + link.log_ratio;
      const double mean = sum / static_cast<double>(links[unit].size());
      moved = std::max(moved, std::abs(mean - std::exchange(logs[unit], mean)));
    }
  }
  return logs;
}

/// Whether the varied unit is too few to break even, but would not be with as much spent on it as on the
/// held.
bool is_decided_by_rounding(const Entrant& held, const Entrant& varied, double ratio, double budget) {
  constexpr double doubt = 1.01;
  const double held_count = affordable(budget, *held.cost);
  const double needed = ratio * held_count;
  return needed > doubt * doubt * affordable(budget, *varied.cost) &&
         needed < doubt * held_count * *held.cost / *varied.cost;
}

}  // namespace

FairCosts fair_costs(const Fight& fight, const std::vector<Entrant>& units, double budget) {
  std::vector<PricedPair> pairs = pairs_to_price(units);
  constexpr std::int64_t fights_of_a_pair = 16;
  Settings settings = fight.settings;
  settings.fights = 1 + fights_of_a_pair * std::ssize(pairs);
  settings.trials = std::max(std::min(settings.trials, trials_of_a_probe),
                             settings.trials * trials_of_a_probe / Settings{}.trials);
  settings.target_error.reset();
  settings.metrics = {"attacker_win"};
  FairCosts found{std::vector<std::optional<double>>(units.size())};
  std::vector<std::vector<PriceLink>> links(units.size());
  const auto work = [&](std::int64_t row, const Settings& one_thread) {
    PricedPair& pair = pairs[static_cast<std::size_t>(row)];
    pair.ratio = BreakEven{fight, one_thread, units[pair.held], units[pair.varied], budget}.ratio();
    return Figures{};
  };
  for_each_row({0, std::ssize(pairs)}, settings, work, [&](std::int64_t row, const Figures&) {
    const auto& [held, varied, ratio] = pairs[static_cast<std::size_t>(row)];
    if (!ratio) return;
    links[held].push_back({varied, std::log(*ratio)});
    links[varied].push_back({held, -std::log(*ratio)});
    if (is_decided_by_rounding(units[held], units[varied], *ratio, budget))
      found.decided_by_rounding.emplace_back(held, varied);
  });

  // Prices in groups that nothing links would have no common scale, so only the largest group gets any.
  std::vector<bool> seen(units.size());
  std::vector<std::size_t> group;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    if (seen[unit]) continue;
    if (auto linked = linked_to(unit, links, seen); linked.size() > group.size()) group = std::move(linked);
  }
  if (group.size() < 2) return found;
  const std::vector<double> logs = fit_log_prices(group, links);
  double costs = 0;
  double fitted = 0;
  for (const std::size_t unit : group) {
    costs += *units[unit].cost;
    fitted += std::exp(logs[unit]);
  }
  for (const std::size_t unit : group) found.prices[unit] = std::exp(logs[unit]) * costs / fitted;
  return found;
}

}  // namespace battlecalc
