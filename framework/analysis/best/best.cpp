#include "framework/analysis/best/best.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "framework/analysis/best/search.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/score.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/format.hpp"

namespace battlecalc {
namespace {

/// A candidate, with the result of its last run.
struct Finalist {
  Candidate candidate;
  Result result{};
};

class BestFinder {
 public:
  BestFinder(const Fight& fight, const Shop& shop, const BestRequest& request)
      : fight_(fight),
        shop_(shop),
        request_(request),
        known_(known_metrics()),
        goal_(find_metric(known_, request.metric.empty() ? usual_goal() : request.metric)),
        maximise_(request.metric.empty() ? attacker_wants_more(goal_) == (shop.side == Side::attacker)
                                         : request.maximise),
        must_win_(is_flattered_by_losing(goal_, !maximise_, shop.side)) {}

  BestChoices find() {
    const std::vector<MetricInfo> shown = shown_metrics();
    const Rater rate = [&](const Choice& choice, const Settings& settings) {
      Result ignored;
      return rating_of(choice, settings, ignored);
    };
    const Shortlist found =
        search_choices(*shop_.choices, is_gear(), rate,
                       for_a_stretch(asking_for(fight_.settings, {&goal_, 1}), 0, search_share),
                       {.fights = static_cast<std::size_t>(std::min(request_.max_fights, max_grid_rows))});
    if (found.finalists.empty())
      throw BadInput(fmt::format("no {} has an answer; {}", noun(), failure_in_words(*found.first_failure)));

    const std::vector<Finalist> finalists = run_finalists(found, shown);
    BestChoices best{shop_.side, shop_.kind, goal_, maximise_, found.exhaustive && !found.refused,
                     found.tried};
    for (const Finalist& finalist : finalists) best.best.push_back(entry_of(finalist, finalists.front()));
    best.table = table_of(best, finalists, shown);
    best.table.notes = notes_on(found, finalists);
    if (goal_.name == own("score") && request_.metrics.empty()) best.spare_metric = own("win");
    return best;
  }

 private:
  static constexpr double search_share = 0.9;  ///< Of the progress bar.

  const char* word_of(std::array<const char*, 3> words) const {
    return words.at(static_cast<std::size_t>(shop_.kind));
  }
  const char* noun() const { return word_of({"loadout", "army", "order"}); }
  const char* nouns() const { return word_of({"loadouts", "armies", "orders"}); }
  bool is_gear() const { return shop_.kind == Shop::Kind::gear; }
  bool is_order() const { return shop_.kind == Shop::Kind::order; }

  std::string own(std::string_view metric) const { return metric_name(shop_.side, metric); }

  /// The game's headline, but the score in place of a win chance, which takes a stalemate for a loss or a
  /// win.
  std::string usual_goal() const {
    const Ruleset& ruleset = *fight_.ruleset;
    if (std::string headline = ruleset.schema.headline_of(fight_.scenario); !is_a_win_chance({headline}))
      return headline;
    const bool is_redefined = std::ranges::any_of(
        ruleset.metrics, [&](const OwnMetric& metric) { return metric.info.name == own("score"); });
    return own(is_redefined ? "win" : "score");
  }

  bool tells_the_win_chance() const { return must_win_ || goal_.name == own("score"); }

  std::vector<MetricInfo> known_metrics() const {
    if (shop_.kind != Shop::Kind::army) return labelled_metrics(*fight_.ruleset, fight_.scenario);
    std::vector<MetricInfo> known = labelled_metrics(*fight_.ruleset);
    add_duration_unit(known, *fight_.ruleset, shop_.scenario_with({{0, 1}}));
    return known;
  }

  std::vector<MetricInfo> shown_metrics() const {
    std::vector<std::string> names = request_.metrics;
    if (names.empty() && is_gear()) names = usual_metrics(fight_.ruleset->schema, fight_.scenario);
    if (names.empty()) names = {own("win"), own("losses")};
    if (tells_the_win_chance()) names.insert(names.begin(), own("win"));
    names.insert(names.begin(), goal_.name);
    std::vector<MetricInfo> shown = find_metrics(known_, names);
    const std::size_t most_unasked = goal_.name == own("score") ? 3 : 2;
    if (request_.metrics.empty()) shown.resize(std::min(shown.size(), most_unasked));
    return shown;
  }

  Rating rating_of(const Choice& choice, const Settings& settings, Result& result) const {
    try {
      const Scenario scenario = shop_.scenario_with(choice);
      check_scenario(*fight_.ruleset, scenario);
      result = run(*fight_.ruleset, scenario, settings);
    } catch (const Refusal& refusal) {
      return {.problem = refusal.problems().front().message, .refused = true};
    } catch (const BadInput& error) {
      return {.problem = error.problems().front().message};
    }
    const Figures figures = figures_of(result, {&goal_, 1});
    const auto health_of = [&](Side side) {
      return result.metrics[metric_name(side, "health_left")].value_or(0);
    };
    Rating rating{.merit = figures.metrics[0].value,
                  .error = figures.metrics[0].standard_error.value_or(0),
                  .margin = health_of(shop_.side) - health_of(opponent(shop_.side)),
                  .sampled = result.method == Method::simulate};
    const auto trials = static_cast<double>(result.trials);
    // Trials that all agree have an error of 0, which says nothing when they are few.
    if (rating.sampled && goal_.quantity == Quantity::chance)
      rating.error = std::max(rating.error, 1 / trials);
    if (must_win_) {
      rating.win = figures.outcomes[win_of(shop_.side)];
      if (rating.sampled) rating.win_error = std::sqrt(rating.win * (1 - rating.win) / trials) + 1 / trials;
    }
    if (rating.merit && !maximise_) rating.merit = -*rating.merit;
    return rating;
  }

  /// On a seed that played no part in choosing them, so that luck does not flatter their figures.
  std::vector<Finalist> run_finalists(const Shortlist& found, std::span<const MetricInfo> shown) const {
    const bool sampled =
        std::ranges::any_of(found.finalists, [](const Candidate& each) { return each.rating.sampled; });
    std::vector<Finalist> finalists;
    for (const Candidate& candidate : found.finalists) {
      if (sampled || finalists.size() < BestRequest::shown) finalists.push_back({candidate});
    }
    // With no metric named, a run gives its usual ones, and spares a battle the fights that some others need.
    const auto is_usual = [](const MetricInfo& metric) {
      return !detail::read_percentile(metric.name) && !metric.name.ends_with("time_to_kill");
    };
    Settings settings = for_a_stretch(fight_.settings, search_share, 1);
    if (!std::ranges::all_of(shown, is_usual)) settings = asking_for(asking_for(settings, known_), shown);
    // Where the search had to sample, these most likely will too.
    settings.fights =
        sampled && fights_that_share(std::ssize(finalists), settings) > 1 ? 4 * std::ssize(finalists) : 1;
    settings.seed += static_cast<std::uint64_t>(found.rounds);
    const auto work = [&](std::int64_t row, const Settings& one_thread) {
      auto& [candidate, result] = finalists[static_cast<std::size_t>(row)];
      candidate.rating = rating_of(candidate.choice, one_thread, result);
      return Figures{};
    };
    for_each_row({0, std::ssize(finalists)}, settings, work, [](std::int64_t, const Figures&) {});
    const Candidate first = finalists.front().candidate;
    std::erase_if(finalists,
                  [](const Finalist& finalist) { return !finalist.candidate.rating.problem.empty(); });
    if (finalists.empty())
      throw BadInput(fmt::format("the best {} have no answer in full; {}", nouns(), failure_in_words(first)));
    std::ranges::sort(finalists, ranks_higher, &Finalist::candidate);
    finalists.resize(std::min(finalists.size(), BestRequest::shown));
    return finalists;
  }

  static bool cannot_be_told_apart(const Finalist& first, const Finalist& second) {
    const Rating& a = first.candidate.rating;
    const Rating& b = second.candidate.rating;
    if (!a.merit || !b.merit) return !a.merit && !b.merit;
    if (std::abs(a.shortfall() - b.shortfall()) > 2 * std::hypot(a.win_error, b.win_error)) return false;
    return std::abs(*a.merit - *b.merit) <= 1e-10 + 2 * std::hypot(a.error, b.error);
  }

  BestChoices::Entry entry_of(const Finalist& finalist, const Finalist& leader) const {
    const auto& [choice, cost, rating] = finalist.candidate;
    BestChoices::Entry entry{bought_in(choice),
                             cost,
                             {},
                             &finalist != &leader && cannot_be_told_apart(finalist, leader),
                             finalist.result};

    const Rating& best = leader.candidate.rating;
    if (const auto gap = change({rating.merit}, {best.merit}); gap && rating.shortfall() == best.shortfall())
      entry.behind = *gap < 1e-10 ? 0 : *gap;
    return entry;
  }

  /// Gear in the order of the scenario's items, and an army from the cheapest up.
  std::vector<BestChoices::Bought> bought_in(const Choice& choice) const {
    std::vector<BestChoices::Bought> bought;
    for (const auto& [offer, count] : choice)
      bought.push_back({shop_.products[offer], count * shop_.products[offer].count});
    if (is_order()) return bought;
    std::ranges::stable_sort(bought, {}, [](const BestChoices::Bought& each) { return each.product.place; });
    return bought;
  }

  std::vector<std::string> names_in(const Choice& choice) const {
    std::vector<std::string> names;
    for (const auto& [product, count] : bought_in(choice))
      names.push_back((is_gear() || (is_order() && count == 1) ? "" : std::to_string(count) + " ") +
                      product.name);
    if (names.empty()) names.emplace_back("nothing");
    return names;
  }

  std::string failure_in_words(const Candidate& failure) const {
    return fmt::format("with {}: {}", list_in_words(names_in(failure.choice), "and"), failure.rating.problem);
  }

  std::string answer_in_words(const Finalist& leader) const {
    const std::optional<double> value = leader.result.metrics[goal_.name];
    const std::string goal = metric_phrase(goal_, shop_.side);
    if (!leader.candidate.rating.merit) return fmt::format("No {} gives {} a value.", noun(), goal);
    const std::string figure = format_metric(goal_, *value);
    const bool has_unit = goal_.quantity == Quantity::duration && !goal_.unit.empty();
    // A bare chance reads as the side's own success.
    std::string outcome = goal_.quantity == Quantity::chance && !maximise_
                              ? fmt::format("it holds {} down to {}", in_quotes(goal_.label), figure)
                              : fmt::format("{} {}{}", goal, figure, has_unit ? " " + goal_.unit : "");
    const std::string win = format_chance(leader.result.metrics[own("win")].value_or(0));
    if (tells_the_win_chance() && win != figure) outcome += ", win chance " + win;
    const std::string which = leader.candidate.rating.shortfall() > 0
                                  ? fmt::format("No {} wins half the time. The nearest", noun())
                                  : fmt::format("The best {}", noun());
    const std::vector<std::string> names = names_in(leader.candidate.choice);
    if (is_order()) return fmt::format("{} is {}: {}.", which, list_in_words(names, "and then", 20), outcome);
    return fmt::format("{} is {}, at a cost of {}: {}.", which, list_in_words(names, "and", 20),
                       format_number(leader.candidate.cost), outcome);
  }

  Table table_of(const BestChoices& best, const std::vector<Finalist>& finalists,
                 std::span<const MetricInfo> shown) const {
    Table table{
        .title = answer_in_words(finalists.front()),
        .columns = {{"rank", "Rank"}, {"choice", word_of({"Gear", "Army", "Order"})}, {"cost", "Cost"}}};
    table.columns.push_back({.name = "behind",
                             .label = "Behind",
                             .quantity = goal_.quantity,
                             .unit = goal_.unit,
                             .help = "How far short of the best it is"});
    add_figure_columns(table.columns, shown);
    for (std::size_t i = 0; i < finalists.size(); ++i) {
      const auto& [choice, cost, rating] = finalists[i].candidate;
      Row& row = table.rows.emplace_back(
          Row{static_cast<double>(i + 1), fmt::format("{}", fmt::join(names_in(choice), ", ")), cost});
      row.push_back(cell_of(best.best[i].behind));
      add_figures(row, figures_of(finalists[i].result, shown));
    }
    return table;
  }

  /// A note for each run of neighbours that tie with the first of them.
  void add_ties(const std::vector<Finalist>& finalists, std::vector<std::string>& notes) const {
    const char* tie = is_order() ? "tie" : "tie, and the cheaper comes first";
    for (std::size_t first = 0, next = 1; first < finalists.size(); first = next++) {
      std::vector<std::string> ranks{std::to_string(first + 1)};
      bool sampled = finalists[first].candidate.rating.sampled;
      for (; next < finalists.size() && cannot_be_told_apart(finalists[first], finalists[next]); ++next) {
        ranks.push_back(std::to_string(next + 1));
        sampled = sampled || finalists[next].candidate.rating.sampled;
      }
      if (ranks.size() < 2) continue;
      notes.push_back(fmt::format("Ranks {} {}.", list_in_words(ranks, "and"),
                                  sampled ? "cannot be told apart; more trials may part them" : tie));
    }
  }

  std::vector<std::string> notes_on(const Shortlist& found, const std::vector<Finalist>& finalists) const {
    std::vector<std::string> notes = shop_.notes;
    const auto tried = fmt::group_digits(found.tried);
    if (!found.exhaustive) {
      notes.push_back(
          fmt::format("There are too many {} to try them all. A search tried {}, and a better one may exist.",
                      nouns(), tried));
    } else if (found.refused) {
      notes.push_back(
          as_warning(fmt::format("some {} pass a limit, so a better one may be among them", nouns())));
    } else {
      notes.push_back(found.tried == 1 ? fmt::format("That is the only {} within the budget.", noun())
                                       : fmt::format("All {} {} were tried.", tried, nouns()));
    }
    if (found.first_failure)
      notes.push_back(fmt::format("No answer for {} of them, first {}", fmt::group_digits(found.failed),
                                  failure_in_words(*found.first_failure)));
    if (finalists.back().candidate.rating.shortfall() > 0)
      notes.emplace_back("Those that win less than half the time come last, in the order of their chances.");
    const auto sampled = std::ranges::find(finalists, Method::simulate,
                                           [](const Finalist& each) { return each.result.method; });
    if (sampled != finalists.end()) {
      notes.push_back(fmt::format("The finalists were sampled again, {} times each, with the fresh seed {}.",
                                  fmt::group_digits(sampled->result.trials), sampled->result.seed));
    } else if (found.sampled) {
      notes.emplace_back("Some of the others were ruled out by sampling; the figures here are exact.");
    }
    add_ties(finalists, notes);
    for (const std::string& warning : warnings_of_the_fight(finalists.front().result, fight_.settings))
      notes.push_back(as_warning("with the best, " + warning));
    return notes;
  }

  const Fight& fight_;
  const Shop& shop_;
  const BestRequest& request_;
  std::vector<MetricInfo> known_;
  MetricInfo goal_;
  bool maximise_;
  bool must_win_;  ///< A short or cheap fight is no good unless it is won.
};

}  // namespace

BestChoices find_best(const Fight& fight, const Shop& shop, const BestRequest& request) {
  return BestFinder{fight, shop, request}.find();
}

}  // namespace battlecalc
