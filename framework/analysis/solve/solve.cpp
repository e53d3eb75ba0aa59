#include "framework/analysis/solve/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "framework/analysis/common/figures.hpp"
#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/analysis/common/score.hpp"
#include "framework/analysis/solve/boundary.hpp"
#include "framework/analysis/solve/search_range.hpp"
#include "framework/analysis/solve/target.hpp"
#include "framework/model/format.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// One search, with every value that it has tried.
class Solver {
 public:
  Solver(const Fight& fight, const SolveRequest& request)
      : fight_(fight),
        written_(written_scenario(fight)),
        path_(resolve_path(*fight.ruleset, written_, request.path)),
        target_(read_target(labelled_metrics(*fight.ruleset, fight.scenario), request.target)),
        must_win_(sides_of_which_one_must_win()),
        metrics_(shown_metrics()),
        settings_(asking_for(fight.settings, metrics_)),
        own_(path_.in_force(*fight.ruleset, written_)),
        range_(search_range(path_, own_number(), request.range)),
        own_figures_(work_out_at(std::nullopt, settings_)),
        has_sampled_(own_figures_.method == Method::simulate) {}

  Solution solve() {
    const std::optional<Boundary> boundary =
        made_sure(find_boundary(range_.grid, probe_, less_should_help()));
    Solution solution{.path = path_.text, .target = target_.text()};
    Table& table = solution.evidence;
    table.columns = {{"case", "Case"}, stat_column(path_), {"meets_target", "Meets it"}};
    add_figure_columns(table.columns, metrics_);
    if (boundary) {
      report_boundary(*boundary, solution);
    } else {
      report_miss(table);
    }
    table.rows.push_back(row_of("as it is", own_, own_figures_));
    return solution;
  }

 private:
  static constexpr std::int64_t trials_of_a_glance = 64;
  static constexpr std::int64_t many_fights = 1000;

  /// None, unless losing could meet the target. A length is about the attacker, or the stat's owner.
  std::vector<Side> sides_of_which_one_must_win() const {
    const Side side = side_of(target_.metric).value_or(Side::attacker);
    if (!is_flattered_by_losing(target_.metric, !target_.at_least, side)) return {};
    if (side_of(target_.metric) || path_.side != Side::defender) return {side};
    return {Side::attacker, Side::defender};
  }

  std::vector<MetricInfo> shown_metrics() const {
    std::vector<MetricInfo> metrics{target_.metric};
    for (const Side side : must_win_)
      metrics.push_back(find_metric(labelled_metrics(*fight_.ruleset), name_of(win_of(side))));
    return metrics;
  }

  Side likelier_winner(const Figures& figures) const {
    return std::ranges::max(must_win_, {}, [&](Side side) { return figures.outcomes[win_of(side)]; });
  }

  /// How far the side is past winning half the time. If the scenario's own fight mostly stops with both sides
  /// standing, as one exchange of blows does, it is enough not to fall.
  double lead(const Figures& figures) const {
    if (must_win_.empty()) return HUGE_VAL;
    const bool is_an_exchange = own_figures_.outcomes[Outcome::unfinished] > 0.5;
    return figures.outcomes[win_of(likelier_winner(figures))] +
           (is_an_exchange ? figures.outcomes[Outcome::unfinished] : 0) - least_win_that_counts;
  }

  std::string win_in_words(const Figures& figures) const {
    const Side side = likelier_winner(figures);
    return fmt::format("the {} wins {} of the time", name_of(side),
                       format_chance(figures.outcomes[win_of(side)]));
  }

  /// More of a stat helps its owner.
  bool less_should_help() const {
    const bool helps_attacker = attacker_wants_more(target_.metric) == target_.at_least;
    return helps_attacker == (path_.side == Side::defender);
  }

  bool meets_the_bound(const Figures& figures) const {
    const std::optional<double> value = figures.metrics.front().value;
    return value && target_.met_by(*value);
  }

  bool reaches_target(const Figures& figures) const { return meets_the_bound(figures) && lead(figures) >= 0; }

  Figures work_out_at(std::optional<double> value, Settings settings) const {
    if (settings.should_stop && settings.should_stop()) throw Interrupted{};
    settings.distributions = false;
    const auto change = [&](WrittenScenario& scenario) {
      if (value) path_.set(scenario, *value);
    };
    return work_out(*fight_.ruleset, written_, change, settings, metrics_);
  }

  const Figures& figures_at(std::int64_t place) {
    if (const auto known = tried_.find(place); known != tried_.end()) return known->second;
    Settings settings = settings_;
    if (place > range_.far && own_figures_.method == Method::exact) {
      settings.method = Method::exact;
      settings.effort /= 10;
    }
    // One attempt at an exact answer has been lost, and the next would most likely be.
    if (has_sampled_) settings.fights = many_fights;
    const Figures& figures = tried_[place] = work_out_at(range_.values[place], settings);
    has_sampled_ = has_sampled_ || figures.method == Method::simulate;
    return figures;
  }

  Probe judge(const Figures& figures, std::int64_t trials) const {
    using enum Probe::Verdict;
    const auto& [value, error] = figures.metrics.front();
    if (!value) return {figures.method ? undefined : no_answer};
    // Trials that all agree have an error of 0, which says nothing when they are few.
    const double one_trial = figures.method == Method::simulate ? 1 / static_cast<double>(trials) : 0;
    if (lead(figures) < std::min(0.0, target_.margin(*value)))
      return {misses, lead(figures), std::sqrt(one_trial) / 2};
    const bool is_a_chance = error && target_.metric.quantity == Quantity::chance;
    return {reaches_target(figures) ? meets : misses, target_.margin(*value),
            error.value_or(0) + (is_a_chance ? one_trial : 0)};
  }

  /// Exact if that is quick, and otherwise from a few trials.
  Probe glance(std::int64_t place) const {
    if (const auto known = tried_.find(place); known != tried_.end())
      return judge(known->second, settings_.trials);
    constexpr std::int64_t patience_shared_by = 50;
    Settings settings = settings_;
    if (settings.method == Method::exact) settings.method = Method::automatic;
    settings.trials = std::min(settings.trials, trials_of_a_glance);
    settings.target_error.reset();
    settings.threads = 1;
    settings.on_progress = nullptr;
    settings.fights = has_sampled_ ? many_fights : patience_shared_by;
    return judge(work_out_at(range_.values[place], settings), settings.trials);
  }

  /// The grid up to where fights grow costly, and finer places from `from` to `to`.
  std::vector<std::int64_t> places_to_glance_at(std::int64_t from, std::int64_t to, std::int64_t end,
                                                double most) const {
    const std::int64_t zero = std::clamp(range_.values.nearest(0), from, to);
    std::vector<std::int64_t> places = range_.round_places(zero, to, most);
    std::ranges::copy(range_.round_places(from, zero, most / 4), std::back_inserter(places));
    std::ranges::copy_if(range_.grid, std::back_inserter(places),
                         [&](std::int64_t place) { return place >= from && place <= end; });
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    return places;
  }

  bool is_a_race() const {
    try {
      return std::holds_alternative<Race>(make_battle(*fight_.ruleset, fight_.scenario));
    } catch (const BadInput&) {
      return false;
    }
  }

  /// A metric may rise and fall, so the values that the boundary rules out are looked at too.
  std::optional<Boundary> made_sure(std::optional<Boundary> boundary) {
    if (boundary && !boundary->outside) return boundary;
    const double most = is_a_race() ? 1000 : 256;
    std::vector<std::int64_t> places;
    if (boundary && boundary->greatest) {
      const std::int64_t from = *boundary->outside;
      const std::int64_t twice = range_.values.nearest(2 * range_.values[from]);
      places = places_to_glance_at(from, std::max(from, std::clamp(twice, range_.near, range_.far)),
                                   range_.far, most);
    } else {
      const std::int64_t to = boundary ? *boundary->outside : range_.near;
      places = places_to_glance_at(0, to, boundary ? to : range_.far, most);
      std::ranges::reverse(places);
    }
    const std::optional<Boundary> stray =
        find_stray(places, glance_, probe_, static_cast<std::size_t>(6 * most));
    if (stray && !stray->outside && boundary && boundary->greatest) {
      throw Refusal(fmt::format(
          "{} meets the target up to {}, misses it at {}, and meets it again as high as {}; give a range "
          "that holds only the part that you want",
          path_.label, words_at(boundary->inside), words_at(*boundary->outside), words_at(stray->inside)));
    }
    return stray ? stray : boundary;
  }

  /// A value on the answer's side of the boundary that surely misses the target.
  std::optional<std::int64_t> miss_within(const Boundary& boundary) const {
    for (const std::int64_t place : range_.grid) {
      if (place > range_.far || (boundary.greatest ? place >= boundary.inside : place <= boundary.inside))
        continue;
      const Probe seen = glance(place);
      if (seen.verdict == Probe::Verdict::misses && seen.margin + 4 * seen.error <= 0) return place;
    }
    return std::nullopt;
  }

  Probe probe(std::int64_t place) {
    using enum Probe::Verdict;
    // Sampling has no cheap refusal, so a sampled search goes only so far.
    constexpr double sampled_reach = 16;
    const bool far = place > range_.far;
    if (far && own_figures_.method != Method::exact &&
        range_.values[place] > sampled_reach * range_.values[range_.far]) {
      return {too_far};
    }
    const Figures& figures = figures_at(place);
    return far && figures.refused ? Probe{too_far} : judge(figures, settings_.trials);
  }

  /// Dice that are a plain number count as it.
  double own_number() const {
    if (!own_) return 0;
    return path_.field->type == Type::dice ? parse_number(own_->text).value_or(0) : own_->number;
  }

  std::string words_at(std::int64_t place) const { return write_value(*path_.field, range_.values[place]); }

  Row row_of(const std::string& name, const std::optional<Value>& value, const Figures& figures) const {
    Row row{name, stat_cell(*path_.field, value), reaches_target(figures) ? "yes" : "no"};
    add_figures(row, figures);
    return row;
  }

  Row row_at(const std::string& name, std::int64_t place) const {
    return row_of(name, range_.values[place], tried_.at(place));
  }

  void report_boundary(const Boundary& boundary, Solution& solution) const {
    Table& table = solution.evidence;
    solution.greatest = boundary.greatest;
    solution.value = range_.values[boundary.inside];
    const Figures& answer = tried_.at(boundary.inside);
    const std::string_view end = boundary.greatest ? "greatest" : "least";
    // Only a neighbour that misses shows that the value is a bound.
    if (boundary.outside && tried_.at(*boundary.outside).method) {
      table.title =
          fmt::format("{} must be at {} {} for {}", path_.label, boundary.greatest ? "most" : "least",
                      words_at(boundary.inside), target_.words());
    } else {
      table.title =
          fmt::format("{} of {}, the {} {}, allows {}", path_.label, words_at(boundary.inside), end,
                      boundary.outside ? "whose fight has an answer" : "that was searched", target_.words());
    }
    table.title += must_win_.empty() ? "." : "; there, " + win_in_words(answer) + ".";
    table.rows.push_back(row_at("answer", boundary.inside));
    if (boundary.outside) {
      solution.neighbour = range_.values[*boundary.outside];
      table.rows.push_back(row_at("neighbour", *boundary.outside));
      if (meets_the_bound(tried_.at(*boundary.outside)))
        table.notes.emplace_back("The neighbour is no answer, as it wins less than half the time.");
    }
    if (!answer.warning.empty()) table.notes.push_back(as_warning("at the answer, " + answer.warning));
    if (const std::optional<std::int64_t> miss = miss_within(boundary)) {
      table.notes.push_back(fmt::format("Not every {} value meets the target: {} does not.",
                                        boundary.greatest ? "lower" : "higher", words_at(*miss)));
    }
    if (answer.method == Method::simulate) {
      table.notes.push_back(
          fmt::format("Sampled with seed {}: the true answer may be any value whose {} is within about two "
                      "standard errors.",
                      fight_.settings.seed, metric_phrase(target_.metric, side_of(target_.metric))));
    }
  }

  void report_miss(Table& table) const {
    FigureNotes notes;
    std::optional<std::int64_t> nearest;
    std::optional<std::int64_t> best_loser;
    std::int64_t highest = 0;
    const auto margin_at = [&](std::int64_t place) {
      return target_.margin(*tried_.at(place).metrics.front().value);
    };
    for (const auto& [place, figures] : tried_) {
      if (figures.refused && place > range_.far) continue;
      if (meets_the_bound(figures) && !reaches_target(figures) &&
          (!best_loser || lead(figures) > lead(tried_.at(*best_loser))))
        best_loser = place;
      notes.add({.method = figures.method, .problem = figures.problem, .refused = figures.refused},
                Row{words_at(place)});
      highest = place;
      if (figures.metrics.front().value && (!nearest || margin_at(place) > margin_at(*nearest)))
        nearest = place;
    }
    notes.require_an_answer();
    if (best_loser) {
      throw Refusal(fmt::format(
          "no value of {} allows {} and wins half the time; {} meets the target, but there {}", path_.label,
          target_.words(), words_at(*best_loser), win_in_words(tried_.at(*best_loser))));
    }
    table.title = fmt::format("No value of {} from {} to {} allows {}.", path_.label, words_at(0),
                              words_at(highest), target_.words());
    table.notes = notes.notes(fight_.settings);
    if (nearest) {
      table.rows.push_back(row_at("nearest", *nearest));
    } else {
      table.notes.push_back(target_.metric.label + " is undefined for every value that was tried.");
    }
  }

  const Fight& fight_;
  WrittenScenario written_;
  StatPath path_;
  Target target_;
  std::vector<Side> must_win_;
  std::vector<MetricInfo> metrics_;  ///< The target's, and then the win chances of those sides.
  Settings settings_;
  std::optional<Value> own_;  ///< Empty for an optional stat that was left out.
  SearchRange range_;
  Figures own_figures_;
  bool has_sampled_;
  std::map<std::int64_t, Figures> tried_;
  Prober probe_ = [this](std::int64_t place) { return probe(place); };
  Prober glance_ = [this](std::int64_t place) { return glance(place); };
};

}  // namespace

Solution solve(const Fight& fight, const SolveRequest& request) { return Solver{fight, request}.solve(); }

}  // namespace battlecalc
