#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/walk/state_keys.hpp"

namespace battlecalc::battle {

/// Offers a Machine to the engines: step by step with all its branches, or played through by rolling.
class BattleWalker final : public Player {
 public:
  using Key = battlecalc::State;

  BattleWalker(std::shared_ptr<const Program> program, std::optional<Side> cannot_fall);

  // Branches: battle_walker.cpp
  Player* player() override { return this; }
  Key start() override;
  bool is_over(StateView state) override { return keys().is_over(state); }
  void step(StateView state, Step& step) override;
  Ending judge(StateView state) override;
  void count_ending(StateView state, double weight, std::span<double> counters) override;
  std::size_t bytes() const override;
  bool is_between_rounds(StateView state) { return keys().is_at(state, program_->round_start); }

  // Rolling: battle_player.cpp
  void begin(Random random) override;
  bool play(std::size_t steps) override;
  const Progress& progress() const override { return parked_ ? parked_->progress : machine_.progress; }
  double work() const override { return machine_.chooser.work(); }
  Key state() override;
  const Ending& finish(std::span<double> counters) override;
  void listen(BlowListener listener) override {
    park();
    listener_ = std::move(listener);
  }
  std::string busiest() const override;

  // estimate.cpp
  Size estimate_size(double enough) override;

  Machine& machine() { return machine_; }
  const std::shared_ptr<const Program>& program() const { return program_; }
  /// Puts the machine in this state.
  void load(StateView state);
  /// The machine's state, which is tidied as a step would leave it.
  Key key_of_machine();
  /// How often each short cut has been taken.
  struct Savings {
    std::size_t volleys;
    std::size_t swaps;
    std::size_t known_steps;
  };
  Savings savings() { return {machine_.volleys.fired, keys().swapped, known_steps_taken_}; }

 private:
  /// What a duel does from one control, which is the same in any state in which both stand.
  struct KnownStep {
    Step::Effort effort;
    std::optional<Machine::LastBlow> blow;
    std::vector<double> chances;   ///< Only where there is no blow.
    std::vector<double> controls;  ///< For each chance, or after the blow.
  };

  /// One side's half of a volley.
  struct Hits {
    std::vector<double> chances;
    std::vector<double> damages;
    std::vector<double> targets_after;
    double attacks = 0;
    std::vector<std::pair<std::size_t, double>> counts;
    bool is_usual = false;  ///< Its targets are the first of those in `usual_losses_`.
  };

  /// A fight that is being played, while the machine takes steps from other states.
  struct Parked {
    std::vector<double> block;
    Progress progress;
    std::vector<double> counters;
  };

  StateKeys& keys() { return keys_ ? *keys_ : keys_.emplace(machine_); }
  void park();
  void resume();
  /// A fight that never ends is judged between its rounds, when those that are to rise have risen.
  void finish_round();
  void go_through_paths(Step& step);

  /// It also adds how each entry fares to `totals`, if there are any.
  const Ending& ending(double weight = 0, std::span<double> totals = {});
  double health_lost(const Entry& entry) const;

  // known_steps.cpp
  void remember_step(double control, const Step::Effort& effort);
  void take_known_step(const KnownStep& known, StateView state, Step& step);
  /// Changes the records in a duel's key, and gives the damage that each side takes.
  PerSide<double> land_on(Key& key, const Machine::LastBlow& blow, const BlowResult& result);

  // volley_steps.cpp
  void find_hits(std::span<const Volley* const> parts, double targets, Hits& hits);
  void add_part(const Volley& volley, Hits& hits);
  void add_reply(std::span<const Volley* const> parts, double targets);
  void begin_volley(Step& step);
  void end_volley(StateView state, Step& step);

  std::shared_ptr<const Program> program_;
  Machine machine_;
  Random random_{0, 0};
  BlowListener listener_;
  bool is_playing_ = false;
  std::optional<Parked> parked_;
  std::optional<StateKeys> keys_;
  Ending ending_;

  bool knows_steps_;
  std::vector<std::optional<KnownStep>> known_steps_;  ///< By control.
  std::optional<double> control_when_over_;
  bool both_stand_ = false;  ///< As far as the machine's index says.
  std::size_t known_steps_taken_ = 0;
  std::map<std::pair<std::vector<const Volley*>, double>, std::size_t> reply_numbers_;
  std::deque<Hits> replies_;
  std::map<double, std::vector<double>> usual_losses_;  ///< What more and more hits leave of a side.
  Hits first_hits_;
  Hits earlier_hits_;
  std::vector<std::size_t> way_to_;  ///< By a side's number: its place among the hits, if it is there.

  // The branches of one step.
  std::vector<double> before_;
  std::vector<double> chances_;
  std::vector<PerSide<double>> damages_;
  std::vector<double> successors_;
  std::vector<double> counts_;
  std::vector<PerSide<Chooser::Chosen>> choices_;
};

/// Whether it is a duel whose turns follow from the turns before, whatever the two units' records are.
bool has_known_steps(const Program& program);

}  // namespace battlecalc::battle
