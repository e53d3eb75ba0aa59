#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "framework/policy/combat/state_keys.hpp"

namespace battlecalc::combat {

/// Offers a Fight to the engines: step by step with all its branches, or played through by rolling.
class BattleWalker final : public Player {
 public:
  BattleWalker(std::shared_ptr<const Lineup> lineup, const Variant& variant);

  // Branches: battle_walker.cpp
  State start() override;
  bool is_over(StateView state) override { return keys().is_over(state); }
  void step(StateView state, Step& step) override;
  Ending judge(StateView state) override;
  void count_ending(StateView state, double weight, std::span<double> counters) override;
  std::size_t bytes() const override { return keys_ ? keys_->bytes() : 0; }

  // Rolling: battle_player.cpp
  void begin(Random random) override;
  bool play(std::size_t steps) override;
  const Progress& progress() const override { return played().progress; }
  double work() const override { return played().chooser.work(); }
  State state() override;
  const Ending& finish(std::span<double> counters) override;
  void listen(BlowListener listener) override { played().listener = std::move(listener); }
  std::string busiest() const override;
  FightLog log(Random random, std::size_t steps) override;

  // estimate.cpp
  Size estimate_size(double enough) override;

 private:
  /// What a plain duel does from one control, which is the same in any state in which both stand.
  struct KnownTurn {
    Step::Effort effort;
    std::optional<Fight::LastBlow> blow;
    std::vector<double> chances;   ///< Only where there is no blow.
    std::vector<double> controls;  ///< For each chance, or after the blow.
  };

  /// One side's half of a volley.
  struct Hits {
    Step::Effort effort;
    std::vector<double> chances;
    std::vector<double> damages;
    std::vector<double> targets_after;
    std::vector<std::pair<std::size_t, double>> counts;
  };

  StateKeys& keys() { return keys_ ? *keys_ : keys_.emplace(fight_); }
  /// A fight of its own, so that the steps that are asked for meanwhile do not disturb it.
  Fight& played() const;
  bool has_fixed_turns();
  void go_through_paths(Step& step);
  void remember_turn(double control, const Step::Effort& effort);
  void take_known_turn(const KnownTurn& turn, StateView state, Step& step);
  /// Changes the records in a plain duel's key, and gives the damage that each side takes.
  PerSide<double> land_on(State& key, const Fight::LastBlow& blow, const detail::BlowResult& result);
  Hits hits_of(Side side, double targets);
  void begin_volley(Step& step);
  void end_volley(StateView state, Step& step);
  void load(StateView state);

  std::shared_ptr<const Lineup> lineup_;
  Fight fight_;
  mutable std::unique_ptr<Fight> played_;
  Random random_{0, 0};
  std::optional<StateKeys> keys_;

  std::optional<bool> has_fixed_turns_;
  std::vector<std::optional<KnownTurn>> known_turns_;  ///< By control.
  bool both_stand_ = false;                            ///< As far as the fight's lists of the standing say.
  std::map<std::vector<double>, std::size_t> reply_numbers_;
  std::vector<Hits> replies_;

  // The branches of one step.
  FightState before_;
  std::vector<double> chances_;
  std::vector<PerSide<double>> damages_;
  std::vector<double> successors_;
  std::vector<double> counts_;
};

}  // namespace battlecalc::combat
