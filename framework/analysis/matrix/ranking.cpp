#include "framework/analysis/matrix/ranking.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/score.hpp"
#include "framework/analysis/matrix/cycles.hpp"
#include "framework/analysis/matrix/fair_cost.hpp"
#include "framework/analysis/matrix/record.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

struct Ranked {
  const Entrant* entrant;
  Record record;
  Figures means{};
  std::optional<double> worth{};
  std::optional<double> fair_cost{};
  std::vector<double> key{};  ///< Greater ranks higher.
};

/// Whether a side can lower the metric just by falling sooner: `duration`, and its percentiles.
bool is_cut_short_by_a_loss(const MetricInfo& metric) {
  const auto percentile = detail::read_percentile(metric.name);
  return (percentile ? percentile->distribution : metric.name) == "duration";
}

/// What a metric is ranked by: itself, but a win chance by its score, and a length by the time that one win
/// takes, with the fights lost on the way.
std::optional<double> ranked_value(const MetricInfo& metric, std::optional<double> value,
                                   const PerOutcome<double>& outcomes) {
  if (value && is_a_win_chance(metric)) return score_of(outcomes, *side_of(metric));
  if (!value || !is_cut_short_by_a_loss(metric)) return value;
  const double wins = outcomes[Outcome::attacker_win] + outcomes[Outcome::draw] / 2;
  return wins >= 1e-12 ? std::optional(*value / wins) : std::nullopt;
}

/// The same, such that more is better for the attacker.
std::optional<double> merit_of(std::span<const MetricInfo> metrics, std::size_t metric,
                               const Figures& figures) {
  const auto value = ranked_value(metrics[metric], figures.metrics[metric].value, figures.outcomes);
  return value && !attacker_wants_more(metrics[metric]) ? -*value : value;
}

bool plays_itself(const MatrixRequest& request) {
  const auto& [attackers, defenders] = request.entrants;
  return attackers.size() > 1 && std::ranges::equal(attackers, defenders, {}, &Entrant::name, &Entrant::name);
}

/// Whether a unit meets its own like, among other units and other opponents.
bool is_a_mirror_match(const MatrixRequest& request, PerSide<std::size_t> places) {
  const auto& [attackers, defenders] = request.entrants;
  const Entrant& attacker = attackers[places.attacker];
  const Entrant& defender = defenders[places.defender];
  return attackers.size() > 1 && defenders.size() > 1 && attacker.name == defender.name &&
         attacker.units == defender.units;
}

Fight with_progress(Fight fight, double from, double to) {
  fight.settings = for_a_stretch(fight.settings, from, to);
  return fight;
}

class Ranker {
 public:
  Ranker(const Fight& fight, const MatrixRequest& request)
      : fight_(fight),
        given_(request),
        first_half_(request.budget ? with_progress(fight, 0, 0.5) : fight),
        matchups_(first_half_, request),
        side_(request_.entrants.attacker.size() == 1 ? Side::defender : Side::attacker),
        has_costs_(
            side_ == Side::attacker &&
            std::ranges::any_of(entrants(), [](const Entrant& entrant) { return entrant.cost.has_value(); })),
        by_worth_(fold_name(request.rank) == worth_for_cost),
        by_fair_cost_(ranks_by_fair_cost(*fight.ruleset, request)) {
    if (request.shard.count > 1)
      throw BadInput("a ranking needs every matchup, so it cannot be made from a shard");
    count_rows(std::array<std::int64_t, 2>{std::ssize(request_.entrants.attacker),
                                           std::ssize(request_.entrants.defender)},
               MatrixRequest::max_ranked);
    if (by_worth_ && !has_costs_) throw BadInput("worth for cost needs a roster of attackers with a cost");
    if (by_worth_ && !attacker_wants_more(first()))
      throw BadInput("worth for cost needs a first metric of which more is better, which " + first().name +
                     " is not");
    if (by_fair_cost_ && !has_fair_costs())
      throw BadInput("fair costs need a budget, and a roster with costs that plays itself");
  }

  Ranking rank(RowSink* sink) {
    std::optional<Tournament> tournament;
    if (plays_itself(request_) && entrants().size() <= Tournament::max_units)
      tournament.emplace(entrants().size());
    for (const Entrant& entrant : entrants()) ranking_.push_back({&entrant, Record{metrics().size()}});
    const std::vector<std::string> notes =
        matchups_.play(sink, [&](PerSide<std::size_t> places, const Figures& figures) {
          ranking_[places[side_]].record.add(figures, merit_of(metrics(), 0, figures),
                                             is_a_mirror_match(request_, places));
          if (tournament) tournament->add(places, figures, matchups_.most_trials());
        });
    for (Ranked& ranked : ranking_) ranked.means = ranked.record.means();
    if (by_worth_) add_worths();
    if (has_fair_costs()) add_fair_costs();
    for (Ranked& ranked : ranking_) ranked.key = key_of(ranked);
    std::ranges::stable_sort(ranking_, std::greater{}, &Ranked::key);

    Ranking ranking{table()};
    ranking.table.notes = notes_on_ranks();
    if (tournament) add_cycles(*tournament, ranking);
    ranking.table.notes.insert(ranking.table.notes.end(), notes.begin(), notes.end());
    return ranking;
  }

 private:
  const std::vector<Entrant>& entrants() const { return request_.entrants[side_]; }
  std::span<const MetricInfo> metrics() const { return matchups_.metrics(); }
  const MetricInfo& first() const { return metrics().front(); }
  bool puts_winners_first() const {
    return !by_fair_cost_ && !is_cut_short_by_a_loss(first()) &&
           is_flattered_by_losing(first(), !attacker_wants_more(first()), Side::attacker);
  }
  static bool wins(const Ranked& ranked) {
    return ranked.means.outcomes[Outcome::attacker_win] >= least_win_that_counts;
  }
  bool has_fair_costs() const { return request_.budget && has_costs_ && plays_itself(request_); }

  /// The request as it was given, but without the units that its budget left out.
  MatrixRequest one_against_one() const {
    MatrixRequest single = given_;
    single.budget.reset();
    single.rank.clear();
    single.run_rows = for_each_row;
    single.metrics = {first().name};
    for (const Side side : both_sides) {
      std::erase_if(single.entrants[side], [&](const Entrant& entrant) {
        return std::ranges::count(request_.entrants[side], entrant.name, &Entrant::name) == 0;
      });
    }
    return single;
  }

  /// Worth is always from one against one, so under a budget it needs fights of its own.
  void add_worths() {
    std::vector alone(ranking_.size(), Record{1});
    if (request_.budget) {
      const Fight quiet = with_progress(fight_, 0.5, 0.5);
      const Matchups duels{quiet, one_against_one()};
      duels.play(nullptr, [&](PerSide<std::size_t> places, const Figures& figures) {
        alone[places.attacker].add(figures, {}, is_a_mirror_match(duels.request(), places));
      });
    }
    for (std::size_t i = 0; i < ranking_.size(); ++i) {
      const std::optional<double> merit =
          merit_of(metrics(), 0, request_.budget ? alone[i].means() : ranking_[i].means);
      if (merit && entrants()[i].cost > 0) ranking_[i].worth = *merit / *entrants()[i].cost;
    }
  }

  void add_fair_costs() {
    const auto [prices, decided_by_rounding] =
        fair_costs(with_progress(fight_, 0.5, 1), one_against_one().entrants.attacker, *request_.budget);
    std::vector<std::string> unpriced;
    std::vector<std::string> alone;
    for (std::size_t i = 0; i < ranking_.size(); ++i) {
      ranking_[i].fair_cost = prices[i];
      if (!prices[i]) unpriced.push_back(entrants()[i].name);
      if (prices[i] && entrants()[i].bought == 1) alone.push_back(entrants()[i].name);
    }
    std::vector<std::string> upsets;
    for (const auto& [richer, poorer] : decided_by_rounding)
      upsets.push_back(fmt::format("{} beats {}", entrants()[richer].name, entrants()[poorer].name));
    const auto warn = [&](const std::string& what, const std::vector<std::string>& list) {
      if (!list.empty()) warnings_.push_back(as_warning(what + ": " + list_in_words(list, "and")));
    };
    warn("the budget's rounding decides some results, which equal spending would not give", upsets);
    warn("too dear for the budget to field more than one, so the fair cost is not that of an army", alone);
    warn("no fair cost, for want of another unit to break even with in the numbers tried", unpriced);
  }

  /// Ties go to the later metrics, and what is undefined comes last. Rounding error breaks no tie.
  std::vector<double> key_of(const Ranked& ranked) const {
    std::vector<double> key;
    const auto add = [&](std::optional<double> merit) {
      key.push_back(merit ? std::round(*merit * 1e10) * (request_.reverse ? -1 : 1)
                          : std::numeric_limits<double>::lowest());
    };
    if (by_worth_) add(ranked.worth);
    if (by_fair_cost_) add(ranked.fair_cost);
    // A mean that leaves out the fights that it could never finish is no better for that.
    const auto if_defined = [&](double merit) {
      add(ranked.means.metrics[0].value ? std::optional(merit) : std::nullopt);
    };
    if (puts_winners_first()) if_defined(wins(ranked) ? 1 : 0);
    if_defined(-static_cast<double>(ranked.record.gaps() + ranked.record.failures()));
    for (std::size_t i = 0; i < metrics().size(); ++i) add(merit_of(metrics(), i, ranked.means));
    return key;
  }

  /// The cheapest that dominates `unit`, and of those the best ranked.
  Cell dominator_of(const Ranked& unit) const {
    const auto price = [](const Ranked& ranked) { return ranked.entrant->cost.value_or(max_stat); };
    const Ranked* found = nullptr;
    for (const Ranked& other : ranking_) {
      if ((found == nullptr || price(other) < price(*found)) && other.record.dominates(unit.record))
        found = &other;
    }
    return found != nullptr ? Cell{found->entrant->name} : Cell{};
  }

  Cell ranked_cell(const Ranked& ranked) const {
    return cell_of(ranked_value(first(), ranked.means.metrics[0].value, ranked.means.outcomes));
  }

  Table table() const {
    Table table{.title = title(), .columns = {{"rank", "Rank"}}};
    for (std::size_t i = 0; i < ranking_.size(); ++i) table.rows.push_back({static_cast<double>(i + 1)});
    const auto add = [&](bool wanted, Column column, const std::function<Cell(const Ranked&)>& cell) {
      if (!wanted) return;
      table.columns.push_back(std::move(column));
      for (std::size_t i = 0; i < ranking_.size(); ++i) table.rows[i].push_back(cell(ranking_[i]));
    };
    const bool many_v_many = side_ == Side::attacker && request_.entrants.defender.size() > 1;
    add(true, {"unit", side_ == Side::attacker ? "Unit" : "Opponent"},
        [](const Ranked& ranked) { return ranked.entrant->name; });
    add(has_costs_, {"cost", "Cost"}, [](const Ranked& ranked) { return cell_of(ranked.entrant->cost); });
    add(has_fair_costs(),
        {.name = std::string{fair_cost},
         .label = "Fair cost",
         .help = "The price at which it would break even against the others"},
        [](const Ranked& ranked) { return cell_of(ranked.fair_cost); });
    add(request_.budget && entrants().front().is_unit,
        {.name = "count", .label = "Count", .help = "How many the budget buys"},
        [](const Ranked& ranked) { return static_cast<double>(ranked.entrant->bought); });
    add(is_a_win_chance(first()),
        {.name = "score",
         .label = "Score",
         .quantity = Quantity::chance,
         .help = "The chance to win, with a draw or an unfinished fight as half"},
        std::bind_front(&Ranker::ranked_cell, this));
    add(is_cut_short_by_a_loss(first()),
        {.name = "duration_per_win",
         .label = "Time for each win",
         .quantity = Quantity::duration,
         .unit = first().unit,
         .better = Better::lower,
         .help = "The duration divided by the chance to win"},
        std::bind_front(&Ranker::ranked_cell, this));
    add(by_worth_,
        {.name = std::string{worth_for_cost},
         .label = "Worth for cost",
         .quantity = first().quantity,
         .better = Better::higher,
         .help = "The first metric, one against one, divided by the cost"},
        [](const Ranked& ranked) { return cell_of(ranked.worth); });
    add(many_v_many,
        {.name = std::string{dominated_by},
         .label = "Dominated by",
         .help = "Does as well against every opponent, and better against one"},
        std::bind_front(&Ranker::dominator_of, this));
    add_figure_columns(table.columns, metrics());
    for (std::size_t i = 0; i < ranking_.size(); ++i) add_figures(table.rows[i], ranking_[i].means);
    return table;
  }

  std::string title() const {
    const auto& [attackers, defenders] = request_.entrants;
    const std::string measure =
        by_fair_cost_ ? "fair cost" : metric_phrase(first(), Side::attacker) + (by_worth_ ? " for cost" : "");
    const std::string terms = terms_in_words(request_);
    if (side_ == Side::defender)
      return fmt::format("{} v each opponent, by {}{}", attackers[0].name, measure, terms);
    if (defenders.size() == 1)
      return fmt::format("Each unit v {}, by {}{}", defenders[0].name, measure, terms);
    if (plays_itself(request_) && is_a_mirror_match(request_, {0, 0}))
      return fmt::format("Units by {} against the others{}", measure, terms);
    return fmt::format("Units by {} over {} opponents{}", measure, defenders.size(), terms);
  }

  std::string count_of_wins() const {
    const auto count = [&](double above) {
      return std::ranges::count_if(
          ranking_, [&](const Ranked& ranked) { return ranked.means.metrics[0].value > above; });
    };
    return fmt::format("It beats {} of {} more often than not, and {} of them over 99% of the time.",
                       count(0.5), ranking_.size(), count(0.99));
  }

  std::string verdict_on_costs() const {
    constexpr double fair_within = 1.05;
    const auto bargain = [](const Ranked& ranked) {
      return ranked.fair_cost ? *ranked.fair_cost / *ranked.entrant->cost : 1;
    };
    const auto [dearest, cheapest] = std::ranges::minmax_element(ranking_, {}, bargain);
    if (bargain(*cheapest) < fair_within && bargain(*dearest) > 1 / fair_within)
      return "Each fair cost is within 5% of the unit's cost.";
    const auto prices = [](const Ranked& ranked) {
      return fmt::format("{} (it costs {}, and is worth {:.3g})", ranked.entrant->name,
                         format_number(*ranked.entrant->cost), ranked.fair_cost.value_or(0));
    };
    return fmt::format("The most underpriced is {}, and the most overpriced is {}.", prices(*cheapest),
                       prices(*dearest));
  }

  std::vector<std::string> notes_on_ranks() const {
    const auto any = [&](const auto& holds) { return std::ranges::any_of(ranking_, holds); };
    std::vector<std::string> notes;
    if (any([](const Ranked& ranked) { return ranked.fair_cost.has_value(); }))
      notes.push_back(verdict_on_costs());
    notes.insert(notes.end(), warnings_.begin(), warnings_.end());
    if (side_ == Side::defender && first().name == "attacker_win") notes.push_back(count_of_wins());
    if (is_a_win_chance(first()) && any([](const Ranked& ranked) {
          return ranked.means.outcomes[Outcome::draw] + ranked.means.outcomes[Outcome::unfinished] > 0;
        }) &&
        !by_fair_cost_)
      notes.emplace_back(
          "The ranking is by the score, in which a draw or an unfinished fight is half a win.");
    if (puts_winners_first() && any(wins) && any(std::not_fn(wins)))
      notes.emplace_back("Those where the attacker wins at least half the time rank above the rest.");
    if (is_cut_short_by_a_loss(first()) &&
        any([](const Ranked& ranked) { return ranked.means.outcomes[Outcome::attacker_win] < 1; }))
      notes.emplace_back(
          "The ranking is by the time for each win, so that falling quickly does not pass for speed.");
    if (any([](const Ranked& ranked) { return ranked.record.has_gaps(); }))
      notes.push_back(first().label +
                      " has no value in some matchups, and those with more of them rank lower.");
    if (by_worth_ && !request_.budget && plays_itself(request_))
      notes.emplace_back(
          "Worth for cost is from one against one, which misjudges what numbers are worth. A budget fights "
          "equal costs, and gives each unit a fair cost.");
    return notes;
  }

  void add_cycles(const Tournament& tournament, Ranking& ranking) const {
    for (auto& cycles = ranking.cycles.emplace();
         const std::vector<std::size_t>& cycle : tournament.cycles()) {
      std::vector<std::string>& names = cycles.emplace_back();
      for (const std::size_t unit : cycle) names.push_back(entrants()[unit].name);
      ranking.table.notes.push_back(fmt::format("A cycle{}: {} beats {}.",
                                                request_.budget ? " at these costs" : "",
                                                fmt::join(names, " beats "), names.front()));
    }
  }

  const Fight& fight_;
  const MatrixRequest& given_;
  Fight first_half_;
  Matchups matchups_;
  const MatrixRequest& request_ = matchups_.request();
  Side side_;
  bool has_costs_;
  bool by_worth_;
  bool by_fair_cost_;
  std::vector<Ranked> ranking_;
  std::vector<std::string> warnings_;
};

}  // namespace

Ranking rank_matrix(const Fight& fight, const MatrixRequest& request, RowSink* matchups) {
  return Ranker{fight, request}.rank(matchups);
}

}  // namespace battlecalc
