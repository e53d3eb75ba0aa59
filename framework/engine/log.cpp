#include "framework/battle/machine/narrator.hpp"
#include "framework/battle/make_battle.hpp"
#include "framework/chance/random.hpp"
#include "framework/engine/limits.hpp"
#include "framework/engine/play/walkthrough.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/player.hpp"

namespace battlecalc {
namespace {

class LoggedStep final : public Step {
 public:
  LoggedStep(const Chain& chain, std::uint64_t seed)
      : chain_(chain), walker_(chain.walker()), state_(walker_->start()), random_(seed, 0) {}

  FightLog play() && {
    for (std::size_t steps = 0; steps < limits::logged_steps && !walker_->is_over(state_); ++steps) {
      std::size_t entry = log_.entries.size();
      const State before = state_;
      walker_->step(before, *this);
      const PerSide<double> health = walker_->judge(state_).health_left;
      for (; entry < log_.entries.size(); ++entry) log_.entries[entry].health = health;
    }
    log_.duration_unit = chain_.duration_unit;
    if (walker_->is_over(state_)) log_.outcome = walker_->judge(state_).outcome;
    return std::move(log_);
  }

  double draw(std::string_view /*why*/) override { return random_.uniform(); }
  bool narrating() const override { return true; }
  void narrate(std::optional<Side> actor, std::string_view words) override {
    log_.entries.push_back(
        {ticks_ / static_cast<double>(chain_.ticks_per_unit), actor, std::string{words}, {}});
  }

 private:
  void take(const Effort& effort, std::span<const double> chances, const Follower& follow) override {
    ticks_ += static_cast<double>(effort.ticks);
    follow(random_.pick(chances), state_);
  }

  const Chain& chain_;
  std::unique_ptr<Walker> walker_;
  State state_;
  Random random_;
  double ticks_ = 0;
  FightLog log_;
};

}  // namespace

FightLog log_fight(const Ruleset& ruleset, const Scenario& scenario, std::uint64_t seed,
                   const Settings& settings) {
  const Battle battle = make_battle(ruleset, scenario);
  const auto* race = std::get_if<Race>(&battle);
  const Chain chain = race != nullptr ? battle::make_chain(*race) : std::get<Chain>(battle);
  if (!chain.program) return LoggedStep{chain, seed}.play();
  if (!chain.program->has_choices) return battle::log_of(*chain.program, {seed, 0}, limits::logged_steps);
  return play::Walkthrough{ruleset, scenario, settings}.log({seed, 0}, limits::logged_steps);
}

}  // namespace battlecalc
