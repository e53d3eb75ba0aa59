#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/matrix/matchups.hpp"
#include "framework/analysis/matrix/standing.hpp"
#include "framework/document/names.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc {
namespace {

struct Ranked {
  const Entrant* entrant;
  const Standing* standing;
  Figures means;
  std::optional<double> worth{};
  std::vector<double> key{};  ///< Greater ranks higher.
};

/// What a ranking is of, and which columns it has.
struct RankingForm {
  Side side;
  bool costs;
  bool worth;
  bool by_worth;
  bool dominance;
};

double sign_of(const MetricInfo& metric) { return attacker_wants_more(metric) ? 1 : -1; }

RankingForm ranking_form(const MatrixRequest& request, const MetricInfo& first) {
  if (request.shard.count > 1)
    throw BadInput("a ranking needs every matchup, so it cannot be made from a shard");
  const auto& [attackers, defenders] = request.entrants;
  count_rows(std::array{std::ssize(attackers), std::ssize(defenders)}, MatrixRequest::max_ranked);
  const bool costs = attackers.size() > 1 && std::ranges::any_of(attackers, [](const Entrant& entrant) {
                       return entrant.cost.has_value();
                     });
  const RankingForm form{.side = attackers.size() == 1 ? Side::defender : Side::attacker,
                         .costs = costs,
                         .worth = costs && attacker_wants_more(first),
                         .by_worth = fold_name(request.rank) == worth_for_cost,
                         .dominance = attackers.size() > 1 && defenders.size() > 1};
  if (form.by_worth && !form.costs) throw BadInput("worth for cost needs a roster of attackers with a cost");
  if (form.by_worth && !form.worth) {
    throw BadInput("worth for cost needs a first metric of which more is better, which " + first.name +
                   " is not");
  }
  return form;
}

/// Ties go to the later metrics, and what is undefined comes last. Rounding error breaks no tie.
std::vector<double> ranking_key(const Ranked& ranked, const RankingForm& form,
                                std::span<const MetricInfo> metrics, bool reverse) {
  std::vector<double> key;
  const auto add = [&](std::optional<double> value, double sign) {
    key.push_back(value ? std::round(*value * 1e10) * (reverse ? -sign : sign)
                        : std::numeric_limits<double>::lowest());
  };
  if (form.by_worth) add(ranked.worth, 1);
  for (std::size_t i = 0; i < metrics.size(); ++i) add(ranked.means.metrics[i].value, sign_of(metrics[i]));
  return key;
}

/// The cheapest that dominates `unit`, and of those the best ranked.
Cell dominator_of(const Ranked& unit, const std::vector<Ranked>& ranking) {
  const auto price = [](const Ranked& ranked) { return ranked.entrant->cost.value_or(max_stat); };
  const Ranked* found = nullptr;
  for (const Ranked& other : ranking) {
    if ((found == nullptr || price(other) < price(*found)) && other.standing->dominates(*unit.standing)) {
      found = &other;
    }
  }
  return found != nullptr ? Cell{found->entrant->name} : Cell{};
}

Table ranking_table(const std::vector<Ranked>& ranking, const RankingForm& form,
                    std::span<const MetricInfo> metrics) {
  Table table{.columns = {{"rank", "Rank"}, {"unit", form.side == Side::attacker ? "Unit" : "Opponent"}}};
  if (form.costs) table.columns.push_back({"cost", "Cost"});
  if (form.worth)
    table.columns.push_back({std::string{worth_for_cost}, "Worth for cost", metrics[0].quantity});
  if (form.dominance) table.columns.push_back({std::string{dominated_by}, "Dominated by"});
  add_figure_columns(table.columns, metrics);
  for (const Ranked& ranked : ranking) {
    Row row{static_cast<double>(table.rows.size() + 1), ranked.entrant->name};
    if (form.costs) row.push_back(cell_of(ranked.entrant->cost));
    if (form.worth) row.push_back(cell_of(ranked.worth));
    if (form.dominance) row.push_back(dominator_of(ranked, ranking));
    add_figures(row, ranked.means);
    table.rows.push_back(std::move(row));
  }
  return table;
}

std::string ranking_title(const MatrixRequest& request, const RankingForm& form, const MetricInfo& first) {
  const auto& [attackers, defenders] = request.entrants;
  const std::string measure = first.name + (form.by_worth ? " for cost" : "");
  const std::string_view orders = request.both_orders ? ", in both orders" : "";
  if (form.side == Side::defender)
    return fmt::format("{} v each opponent, by {}{}", attackers[0].name, measure, orders);
  if (defenders.size() == 1)
    return fmt::format("Each unit v {}, by {}{}", defenders[0].name, measure, orders);
  return fmt::format("Units by mean {} over {} opponents{}", measure, defenders.size(), orders);
}

/// For one attacker's opponents, when the ranking is by the chance to win.
std::string count_of_wins(const std::vector<Ranked>& ranking) {
  const auto count = [&](double above) {
    return std::ranges::count_if(ranking,
                                 [&](const Ranked& ranked) { return ranked.means.metrics[0].value > above; });
  };
  return fmt::format("It beats {} of {} more often than not, and {} of them over 99% of the time.",
                     count(0.5), ranking.size(), count(0.99));
}

}  // namespace

Table rank_matrix(const Fight& fight, const MatrixRequest& request, RowSink* matchups) {
  const Matchups fights{fight, request};
  const std::vector<MetricInfo>& metrics = fights.metrics();
  const RankingForm form = ranking_form(request, metrics[0]);
  const std::vector<Entrant>& entrants = request.entrants[form.side];

  std::vector standings(entrants.size(), Standing{metrics.size(), sign_of(metrics[0])});
  std::vector<std::string> notes =
      fights.play(matchups, [&](PerSide<std::size_t> places, const Figures& figures) {
        standings[places[form.side]].add(figures);
      });

  std::vector<Ranked> ranking;
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    Ranked& ranked = ranking.emplace_back(Ranked{&entrants[i], &standings[i], standings[i].means()});
    const std::optional<double> mean = ranked.means.metrics[0].value;
    if (mean && entrants[i].cost > 0) ranked.worth = *mean / *entrants[i].cost;
    ranked.key = ranking_key(ranked, form, metrics, request.reverse);
  }
  std::ranges::stable_sort(ranking, std::greater{}, &Ranked::key);

  if (form.side == Side::defender && metrics[0].name == "attacker_win") {
    notes.insert(notes.begin(), count_of_wins(ranking));
  }
  if (std::ranges::any_of(standings, &Standing::has_gaps)) {
    notes.push_back(metrics[0].name + " is undefined in some matchups, which its means leave out.");
  }
  Table table = ranking_table(ranking, form, metrics);
  table.title = ranking_title(request, form, metrics[0]);
  table.notes = std::move(notes);
  return table;
}

}  // namespace battlecalc
