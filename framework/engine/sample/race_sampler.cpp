#include <algorithm>
#include <limits>
#include <utility>

#include "framework/engine/budget.hpp"
#include "framework/engine/sample/damage_source.hpp"
#include "framework/engine/sample/sampler.hpp"

namespace battlecalc {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Plays a batch of fights in step, so that the schedule is followed once for all of them.
class RaceSampler final : public Sampler {
 public:
  RaceSampler(const PreparedRace& prepared, const Settings& settings)
      : prepared_(prepared),
        settings_(settings),
        suffered_{DamageSource{prepared.offences.defender.damage},
                  DamageSource{prepared.offences.attacker.damage}} {
    for (const auto& timeline : prepared.timelines) timeline_chances_.push_back(timeline.chance);
    for (const Side side : both_sides) {
      const Offence& offence = suffered_by(side);
      fights_.lethal[side] = offence.target_falls ? offence.lethal : infinity;
      fights_.suffered[side] = &suffered_[side];
      if (offence.target_falls && settings.distributions)
        wounds_[side].resize(offence.wounds.size() + kernels::lanes);
    }
  }

  Sums sample(Random random, std::int64_t fights) override {
    for (const Side side : both_sides) suffered_[side].seed(random);
    std::vector<std::int64_t> counts(timeline_chances_.size());
    if (counts.size() == 1) counts.front() = std::exchange(fights, 0);
    for (; fights > 0; --fights) ++counts[random.pick(timeline_chances_)];

    Sums sums;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const Timeline& timeline = prepared_.timelines[i].value;
      if (prepared_.is_endless(timeline)) {
        prepared_.add_endless(timeline, static_cast<double>(counts[i]), sums);
        continue;
      }
      for (std::int64_t left = counts[i]; left > 0; left -= batch_size) {
        sum_batch(play_batch(timeline, static_cast<std::size_t>(std::min(left, batch_size)), sums), sums);
      }
    }
    prepared_.complete(sums);
    return sums;
  }

  Binned take_bins() override {
    for (const Side side : both_sides) {
      if (wounds_[side].empty()) continue;
      const std::vector<double> counts(wounds_[side].begin(), wounds_[side].end());
      suffered_by(side).wounds.add_to(binned_.health_left[side], counts);
    }
    return std::move(binned_);
  }

 private:
  static constexpr std::int64_t batch_size = 64 * kernels::lanes;
  using Counts = PerOutcome<std::size_t>;

  /// The moment just after a turn.
  struct Moment {
    Tick tick;
    PerSide<std::int64_t> attacks;
  };

  const Offence& suffered_by(Side side) const { return prepared_.offences[opponent(side)]; }

  /// The attacks that each side makes before either could fall, up to a number that is soon played.
  PerSide<std::int64_t> safe_attacks(const Timeline& timeline) const {
    constexpr double most = 1024;
    Tick first_risk = timeline.end();
    for (const Side side : both_sides) {
      const double hardest = prepared_.offences[side].damage.max() * (1 + 1e-9);
      const double safe = std::min(most, fights_.lethal[opponent(side)] / hardest);
      first_risk = std::min(first_risk, timeline.tick_of(side, static_cast<std::int64_t>(safe) + 1));
    }
    return {timeline.attacks_before(Side::attacker, first_risk),
            timeline.attacks_before(Side::defender, first_risk)};
  }

  Counts play_batch(const Timeline& timeline, std::size_t fights, Sums& sums) {
    const std::size_t padded = (fights + kernels::lanes - 1) / kernels::lanes * kernels::lanes;
    PerSide<std::int64_t> attacks = safe_attacks(timeline);
    for (const Side side : both_sides) {
      fights_.taken[side] = std::span{taken_[side]}.first(padded);
      kernels::take_blows(fights_.taken[side], suffered_[side], attacks[opponent(side)]);
      std::ranges::fill(fights_.taken[side].subspan(fights), infinity);
    }
    Counts counts;
    const auto end = [&](Outcome outcome, std::size_t count, const Moment& moment) {
      if (count == 0) return;
      const double duration = timeline.duration_at(moment.tick);
      const auto weight = static_cast<double>(count);
      sums.add_length(
          outcome, duration,
          {static_cast<double>(moment.attacks.attacker), static_cast<double>(moment.attacks.defender)},
          weight);
      if (settings_.distributions) binned_.duration.add(duration, weight);
      counts[outcome] += count;
    };

    // Short stretches first, so that a short fight does not pay for listing turns that it never reaches.
    for (std::size_t stretch = 8; fights > 0; stretch = std::min<std::size_t>(4 * stretch, 1024)) {
      stop_if_asked(settings_);
      list_turns(timeline, stretch, attacks);
      kernels::play(fights_, turns_, falls_);
      for (std::size_t turn = 0; turn < turns_.size() && fights > 0; ++turn) {
        const auto& [ended, fallen] = falls_[turn];
        end(Outcome::attacker_win, ended - fallen.attacker, moments_[turn]);
        end(Outcome::defender_win, ended - fallen.defender, moments_[turn]);
        end(Outcome::draw, fallen.attacker + fallen.defender - ended, moments_[turn]);
        fights -= ended;
      }
      if (turns_.size() < stretch)
        end(Outcome::unfinished, std::exchange(fights, 0), {timeline.end(), attacks});
    }
    return counts;
  }

  void list_turns(const Timeline& timeline, std::size_t most, PerSide<std::int64_t>& attacks) {
    turns_.clear();
    moments_.clear();
    PerSide<Tick> next;
    for (const Side side : both_sides) next[side] = timeline.tick_of(side, attacks[side] + 1);
    for (Tick tick = 0;
         turns_.size() < most && (tick = std::min(next.attacker, next.defender)) < timeline.end();) {
      const Side first = next.attacker == tick ? Side::attacker : Side::defender;
      turns_.push_back(next.attacker == next.defender ? Turn::both : turn_of(first));
      for (const Side side : both_sides) {
        if (next[side] == tick) next[side] = timeline.tick_of(side, ++attacks[side] + 1);
      }
      moments_.push_back({tick, attacks});
    }
    falls_.assign(turns_.size(), {});
  }

  void sum_batch(const Counts& counts, Sums& sums) {
    std::size_t fights = 0;
    for (const Outcome outcome : all_outcomes) {
      if (counts[outcome] > 0) sum_outcome(outcome, static_cast<double>(counts[outcome]), sums);
      fights += counts[outcome];
    }
    for (const Side side : both_sides) {
      const Offence& offence = suffered_by(side);
      if (!offence.target_falls) {
        const auto stood =
            std::ranges::count_if(fights_.taken[side], [&](double taken) { return taken < offence.lethal; });
        sums.survival[side].add(static_cast<double>(stood) / static_cast<double>(fights),
                                static_cast<double>(fights));
      } else if (settings_.distributions && counts[win_of(side)] + counts[Outcome::unfinished] > 0) {
        kernels::count_wounds(fights_.taken[side], offence.lethal, offence.wounds.scale(), wounds_[side]);
      }
    }
  }

  void sum_outcome(Outcome outcome, double count, Sums& sums) const {
    const auto outcome_of = [&](std::size_t fight) {
      return outcome_when({taken_.attacker[fight] < fights_.lethal.attacker,
                           taken_.defender[fight] < fights_.lethal.defender});
    };
    // Deviations from one of these very fights stay small, and are exactly 0 when all are alike.
    std::size_t example = 0;
    while (outcome_of(example) != outcome) ++example;
    const PerSide<double> pivot{taken_.attacker[example], taken_.defender[example]};
    const PerSide<bool> standing{stands_after(outcome, Side::attacker),
                                 stands_after(outcome, Side::defender)};
    const PerSide<kernels::DamageSums> damage = kernels::sum_damage(fights_, standing, pivot);
    for (const Side side : both_sides) {
      const auto [deviations, squares] = damage[side];
      const Moments taken{count, pivot[side] + deviations / count,
                          std::max(0.0, squares - deviations * deviations / count)};
      sums.damage_taken[side].merge(taken);
      sums.by_outcome[outcome].health_left[side].merge(
          {count, suffered_by(side).health - taken.mean, taken.squares});
    }
  }

  const PreparedRace& prepared_;
  const Settings& settings_;
  std::vector<double> timeline_chances_;
  PerSide<DamageSource> suffered_;
  alignas(64) PerSide<std::array<double, batch_size>> taken_;
  kernels::Fights fights_;
  std::vector<Turn> turns_;
  std::vector<Moment> moments_;
  std::vector<kernels::Falls> falls_;
  PerSide<std::vector<std::uint64_t>> wounds_;
  Binned binned_;
};

}  // namespace

std::unique_ptr<Sampler> make_race_sampler(const PreparedRace& prepared, const Settings& settings) {
  return std::make_unique<RaceSampler>(prepared, settings);
}

}  // namespace battlecalc
