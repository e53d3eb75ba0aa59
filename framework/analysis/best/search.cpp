#include "framework/analysis/best/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "framework/analysis/common/parallel_rows.hpp"
#include "framework/analysis/common/score.hpp"

namespace battlecalc {
namespace {

constexpr double first_round_share = 0.8;  ///< Of the progress bar.
constexpr std::int64_t scouts = 5;

/// Rounding error breaks no tie.
double rounded_merit(const Candidate& candidate) {
  return candidate.rating.merit ? std::round(*candidate.rating.merit * 1e10)
                                : std::numeric_limits<double>::lowest();
}

/// While merits are rough, a tie says little, so the surer win goes on and not the cheaper.
bool is_more_promising(const Candidate& a, const Candidate& b) {
  const auto key = [](const Candidate& each) {
    const Rating& rating = each.rating;
    return std::tuple(rating.problem.empty(), rating.merit.has_value(), -rating.shortfall(2),
                      rounded_merit(each), rating.margin);
  };
  return key(a) == key(b) ? ranks_higher(a, b) : key(a) > key(b);
}

/// By more than sampling could explain.
bool is_surely_better(const Rating& a, const Rating& b) {
  constexpr double errors = 3;
  if (!b.merit) return true;
  if (a.shortfall(-errors) < b.shortfall(errors)) return true;
  return a.shortfall(-errors) <= b.shortfall(errors) &&
         *b.merit + errors * std::hypot(a.error, b.error) < a.merit;
}

class ChoiceSearch {
 public:
  ChoiceSearch(const Choices& choices, bool with_empty_choice, const Rater& rate, const Settings& settings,
               const SearchLimits& limits)
      : choices_(choices),
        with_empty_choice_(with_empty_choice),
        rate_(rate),
        settings_(settings),
        limits_(limits) {}

  Shortlist run() {
    const std::size_t limit =
        std::min(limits_.fights, SearchLimits::tried_in_full) + (with_empty_choice_ ? 0 : 1);
    if (std::optional<std::vector<Choice>> all = choices_.all(limit)) {
      plan_for(all->size());
      try_choices(std::move(*all), 0, first_round_share);
    } else {
      found_.exhaustive = false;
      search_locally(std::min(limits_.fights, SearchLimits::tried_in_a_search));
    }
    found_.tried = candidates_.size();
    const auto has_failed = [](const Candidate& candidate) { return !candidate.rating.problem.empty(); };
    if (const auto first = std::ranges::find_if(candidates_, has_failed); first != candidates_.end())
      found_.first_failure = *first;
    found_.refused =
        std::ranges::any_of(candidates_, [](const Candidate& each) { return each.rating.refused; });
    found_.failed = std::erase_if(candidates_, has_failed);
    narrow_candidates();
    found_.finalists = std::move(candidates_);
    return std::move(found_);
  }

 private:
  /// The first round has about the same work to spend however many choices there are.
  void plan_for(std::size_t choices) {
    constexpr double all_trials = 1e6;
    constexpr std::int64_t fewest_trials = 20;
    const auto count = static_cast<double>(choices);
    rough_ = settings_;
    rough_.target_error.reset();
    rough_.trials = std::min(std::max(fewest_trials, static_cast<std::int64_t>(all_trials / count)),
                             1 + settings_.trials / 4);
    rough_.fights = fights_that_share(static_cast<std::int64_t>(choices) + scouts, settings_);
    if (rough_.method == Method::automatic && rough_.fights > 2 * scouts && are_quick_to_solve())
      rough_.fights = 2 * scouts;
  }

  /// If a few choices that spend the budget all have exact answers, little will be lost by trying for more.
  bool are_quick_to_solve() const {
    Settings scouting = rough_;
    scouting.fights = 2 * scouts;
    scouting.trials = 1;
    scouting.distributions = false;
    scouting.on_progress = nullptr;
    std::mt19937_64 random(1);
    for (std::int64_t scout = 0; scout < scouts; ++scout) {
      if (rate_(choices_.any(random), scouting).sampled) return false;
    }
    return true;
  }

  /// An exact rating stands. `from` and `to` are the stretch of the progress bar.
  void rate_sampled(std::span<Candidate> candidates, bool also_exact, double from, double to) const {
    const auto work = [&](std::int64_t row, const Settings& one_thread) {
      Candidate& candidate = candidates[static_cast<std::size_t>(row)];
      if (also_exact || candidate.rating.sampled) candidate.rating = rate_(candidate.choice, one_thread);
      return Figures{};
    };
    for_each_row({0, std::ssize(candidates)}, for_a_stretch(rough_, from, to), work,
                 [](std::int64_t, const Figures&) {});
  }

  void try_choices(std::vector<Choice> choices, double from, double to) {
    const std::size_t first = candidates_.size();
    for (Choice& choice : choices) {
      const double cost = choices_.cost_of(choice);
      if (with_empty_choice_ || !choice.empty()) candidates_.push_back({std::move(choice), cost});
    }
    rate_sampled(std::span(candidates_).subspan(first), true, from, to);
  }

  /// Each step tries the neighbours of the best, and random changes to the few best. When that stops
  /// helping, the search starts again from new random choices, until its work is spent.
  void search_locally(std::size_t most) {
    constexpr std::size_t random_starts = 500;
    constexpr std::size_t parents = 8;
    constexpr std::size_t children = 300;
    constexpr int patience = 4;
    plan_for(most);
    std::mt19937_64 random(settings_.seed);
    std::set<Choice> seen;
    std::vector<Candidate> leaders;
    int idle = 0;
    for (std::size_t barren = 0; seen.size() < most && barren < random_starts;) {
      std::vector<Choice> next;
      if (!leaders.empty()) next = choices_.neighbours(leaders.front().choice, random);
      for (std::size_t i = 0; i < (leaders.empty() ? random_starts : children); ++i)
        next.push_back(leaders.empty() ? choices_.any(random)
                                       : choices_.near(leaders[i % leaders.size()].choice, random));
      const auto share = [&] {
        return first_round_share * static_cast<double>(seen.size()) / static_cast<double>(most);
      };
      const double from = share();
      std::erase_if(next,
                    [&](const Choice& choice) { return seen.size() == most || !seen.insert(choice).second; });
      barren = next.empty() ? barren + 1 : 0;
      const std::size_t first = candidates_.size();
      try_choices(std::move(next), from, share());

      const Choice best_before = leaders.empty() ? Choice{} : leaders.front().choice;
      leaders.insert(leaders.end(), candidates_.begin() + static_cast<std::ptrdiff_t>(first),
                     candidates_.end());
      std::ranges::sort(leaders, is_more_promising);
      leaders.resize(std::min(parents, leaders.size()));
      idle = !leaders.empty() && leaders.front().choice == best_before ? idle + 1 : 0;
      if (idle == patience) leaders.clear();
    }
  }

  void narrow_candidates() {
    constexpr std::size_t shrinkage = 4;
    const auto is_sampled = [](const Candidate& candidate) { return candidate.rating.sampled; };
    rough_.method = Method::simulate;
    found_.sampled = std::ranges::any_of(candidates_, is_sampled);
    double done = first_round_share;
    std::size_t room = found_.tried / 2;
    while (candidates_.size() > SearchLimits::finalists && std::ranges::any_of(candidates_, is_sampled)) {
      std::ranges::sort(candidates_, is_more_promising);
      const std::span<const Candidate> leaders = std::span{candidates_}.first(SearchLimits::finalists);
      const auto is_out = [&](const Candidate& candidate) {
        return std::ranges::all_of(leaders, [&](const Candidate& leader) {
          return is_surely_better(leader.rating, candidate.rating);
        });
      };
      const auto rest = candidates_.begin() + SearchLimits::finalists;
      candidates_.erase(std::remove_if(rest, candidates_.end(), is_out), candidates_.end());
      // Candidates that tie have to be dropped too, or each round would cost more than the last.
      // Half the room goes to the cheapest of them, which are the answer if the tie holds.
      const std::size_t kept = std::min(candidates_.size(), std::max(SearchLimits::finalists, room));
      const auto half = candidates_.begin() + static_cast<std::ptrdiff_t>(kept / 2);
      std::ranges::partial_sort(candidates_, half, ranks_higher);
      std::sort(half, candidates_.end(), is_more_promising);
      candidates_.resize(kept);
      room /= shrinkage;
      rough_.trials = std::min(settings_.trials, static_cast<std::int64_t>(shrinkage) * rough_.trials);
      rough_.seed += 1;
      found_.rounds += 1;
      const double from = std::exchange(done, (done + 1) / 2);
      if (candidates_.size() > SearchLimits::finalists) rate_sampled(candidates_, false, from, done);
    }
    std::ranges::sort(candidates_, ranks_higher);
    candidates_.resize(std::min(candidates_.size(), SearchLimits::finalists));
  }

  const Choices& choices_;
  bool with_empty_choice_;
  const Rater& rate_;
  const Settings& settings_;
  SearchLimits limits_;
  Settings rough_;

  std::vector<Candidate> candidates_;
  Shortlist found_;
};

}  // namespace

double Rating::shortfall(double errors) const {
  // Rounding error breaks no tie.
  return std::max(0.0, least_win_that_counts - std::round((win + errors * win_error) * 1e10) / 1e10);
}

bool ranks_higher(const Candidate& a, const Candidate& b) {
  const auto key = [](const Candidate& each) {
    return std::tuple(!each.rating.merit, each.rating.shortfall(), -rounded_merit(each), each.cost,
                      -std::round(each.rating.margin * 1e6), each.choice.size());
  };
  return key(a) == key(b) ? a.choice < b.choice : key(a) < key(b);
}

Shortlist search_choices(const Choices& choices, bool with_empty_choice, const Rater& rate,
                         const Settings& settings, const SearchLimits& limits) {
  return ChoiceSearch{choices, with_empty_choice, rate, settings, limits}.run();
}

}  // namespace battlecalc
