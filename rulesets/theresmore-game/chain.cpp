#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <utility>

#include "framework/model/format.hpp"
#include "rulesets/theresmore-game/parts.hpp"
#include "rulesets/theresmore-game/round.hpp"

namespace battlecalc::theresmore_game {
namespace {

struct Campaign {
  Scenario scenario;
  PerSide<Army> armies;
  std::vector<Sizes> sizes;        ///< For each place in the enemy's line.
  std::vector<std::size_t> drawn;  ///< The places whose size is left to chance.
};

/// A state is the count of draws made and the outcome so far, then for each stack of each side its
/// losses, its count of runs, and each run.
class ArmyWalker : public Walker {
 public:
  explicit ArmyWalker(std::shared_ptr<const Campaign> campaign)
      : campaign_(std::move(campaign)),
        field_{muster(campaign_->armies.attacker), muster(campaign_->armies.defender)} {
    for (std::size_t place = 0; place < campaign_->sizes.size(); ++place) draw_size(place, 0);
    write(0, start_);
  }

  State start() override { return start_; }
  bool is_over(StateView state) override { return static_cast<Outcome>(state[1]) != Outcome::unfinished; }

  void step(StateView state, Step& step) override {
    const auto draws = static_cast<std::size_t>(state[0]);
    read(state);
    if (draws < campaign_->drawn.size()) {
      step_to_size(draws, step);
    } else {
      step_through_rounds(draws, step);
    }
  }

  Ending judge(StateView state) override {
    read(state);
    Ending ending{.outcome = static_cast<Outcome>(state[1])};
    ending.measures.resize(field_.attacker.line.size() + field_.defender.line.size());
    std::size_t first = 0;
    for (const Side side : both_sides) {
      const Host& host = field_[side];
      ending.health_left[side] = host.defence_left();
      ending.losses[side] = static_cast<double>(host.lost());
      for (const Ranks& ranks : host.line)
        ending.measures[first + ranks.stack->listed] = static_cast<double>(ranks.lost);
      first += host.line.size();
    }
    return ending;
  }

 private:
  void draw_size(std::size_t place, std::size_t choice) {
    field_.defender.line[place].muster(campaign_->armies.defender.line[place],
                                       campaign_->sizes[place].counts[choice]);
  }

  void step_to_size(std::size_t draws, Step& step) {
    const std::size_t place = campaign_->drawn[draws];
    step.branch({}, campaign_->sizes[place].chances, [&](std::size_t choice, State& next) {
      draw_size(place, choice);
      write(draws + 1, next);
      if (step.narrating()) {
        const Ranks& ranks = field_.defender.line[place];
        step.narrate(Side::defender,
                     fmt::format("fields {} {}", ranks.soldiers, name_of(Side::defender, ranks)));
      }
      return PerSide<double>{};
    });
  }

  void step_through_rounds(std::size_t draws, Step& step) {
    const Battlefield before = step.narrating() ? field_ : Battlefield{};
    const RoundsFought fought = fight_on(field_);
    step.advance({.ticks = fought.count, .attacks = fought.strikes}, [&](State& next) {
      write(draws, next);
      if (step.narrating()) narrate(before, fought, step);
      return PerSide<double>{fought.taken.attacker.damage, fought.taken.defender.damage};
    });
  }

  void narrate(const Battlefield& before, const RoundsFought& fought, Step& step) const {
    for (const Side side : both_sides) {
      const Side target = opponent(side);
      std::vector<std::string> kills;
      for (std::size_t place = 0; place < field_[target].line.size(); ++place) {
        const Ranks& ranks = field_[target].line[place];
        const std::int64_t fell = ranks.lost - before[target].line[place].lost;
        if (fell > 0) kills.push_back(fmt::format("{} {}", fell, name_of(target, ranks)));
      }
      if (kills.empty()) kills.emplace_back("no one");
      step.narrate(side, fmt::format("deals {}{} and kills {}", format_number(fought.taken[target].damage),
                                     fought.count > 1 ? fmt::format(" in {} rounds", fought.count) : "",
                                     fmt::join(kills, ", ")));
    }
  }

  std::string name_of(Side side, const Ranks& ranks) const {
    return stack_name(campaign_->scenario, side, ranks.stack->listed);
  }

  void write(std::size_t draws, State& state) const {
    state.clear();
    const auto put = [&](auto number) { state.push_back(static_cast<double>(number)); };
    put(draws);
    put(outcome_of({field_.attacker.soldiers(), field_.defender.soldiers()}));
    for (const Side side : both_sides) {
      for (const Ranks& ranks : field_[side].line) {
        put(ranks.lost);
        put(ranks.standing.size());
        for (const Run& run : ranks.standing) {
          put(run.count);
          put(run.left);
        }
      }
    }
  }

  void read(StateView state) {
    std::size_t next = 2;
    const auto take = [&] { return static_cast<std::int64_t>(state[next++]); };
    for (const Side side : both_sides) {
      for (Ranks& ranks : field_[side].line) {
        ranks.lost = take();
        ranks.standing.resize(static_cast<std::size_t>(take()));
        ranks.soldiers = 0;
        for (Run& run : ranks.standing) {
          run = {.count = take(), .left = take()};
          ranks.soldiers += run.count;
        }
      }
    }
  }

  std::shared_ptr<const Campaign> campaign_;
  Battlefield field_;  ///< Room to work in; it means nothing between calls.
  State start_;
};

}  // namespace

std::string losses_metric(const Scenario& scenario, Side side, std::size_t index) {
  const std::string& id = scenario.sides[side][index].id;
  return metric_name(side, "losses_" + (id.empty() ? std::to_string(index + 1) : id));
}

Chain army_chain(const Scenario& scenario) {
  Campaign campaign{.scenario = scenario,
                    .armies = {army_of(scenario, Side::attacker), army_of(scenario, Side::defender)}};
  campaign.sizes = sizes_of(campaign.armies.defender, scenario.rules);
  for (std::size_t place = 0; place < campaign.sizes.size(); ++place) {
    if (campaign.sizes[place].counts.size() > 1) campaign.drawn.push_back(place);
  }

  // Each army that the draws can make has a state before its first round and another after it.
  Chain chain{.duration_unit = "rounds", .least_states = 2 * count_armies(campaign.sizes)};
  for (const Side side : both_sides) {
    for (std::size_t index = 0; index < scenario.sides[side].size(); ++index) {
      chain.measures.push_back(losses_metric(scenario, side, index));
    }
  }
  chain.walker = [shared = std::make_shared<const Campaign>(std::move(campaign))] {
    return std::make_unique<ArmyWalker>(shared);
  };
  return chain;
}

}  // namespace battlecalc::theresmore_game
