#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/result.hpp"
#include "framework/model/side.hpp"
#include "framework/model/strike.hpp"

namespace battlecalc {

/// All that the rest of a fight depends on, as numbers whose meaning and count the ruleset chooses.
/// Leave out what only accumulates (time, damage): engines add that up, and equal states are merged.
using State = std::vector<double>;
using StateView = std::span<const double>;

struct Ending {
  Outcome outcome;
  PerSide<double> health_left{};
  PerSide<double> losses{};
  std::vector<double> measures{};         ///< One for each of the chain's `measures`.
  std::optional<double> waves_cleared{};  ///< Where the defenders come in several waves.
};

/// A source of real numbers, for chance that no list of branches can describe.
class Draws {
 public:
  virtual ~Draws() = default;
  /// A uniform draw from [0, 1). The exact solver refuses the fight, and gives `why` as its reason.
  virtual double draw(std::string_view why) = 0;
};

namespace detail {
/// The answer to a draw when all that matters is whether one is made. It is unlikely to be a special case.
inline constexpr double unremarkable_draw = 0.5731;

}  // namespace detail

/// An engine's side of one step. The exact solver follows every branch; the simulator follows one.
class Step : public Draws {
 public:
  /// What the step adds to the fight's totals, whichever branch it takes.
  struct Effort {
    std::int64_t ticks = 0;
    PerSide<double> attacks{};
  };

  /// Call this once a step. `follow(i, next)` gets a copy of the state, turns it into the one after
  /// branch `i`, and returns the damage that each side took on the way. The chances sum to 1.
  template <std::invocable<std::size_t, State&> Follow>
  void branch(const Effort& effort, std::span<const double> chances, const Follow& follow) {
    take(effort, chances, std::cref(follow));
  }

  /// Every branch of a step, worked out already. Each leads to a state as long as the step's own.
  struct Branches {
    std::span<const double> chances;
    std::span<const PerSide<double>> damages;
    StateView states;  ///< One after another.
  };

  /// In place of the other, and quicker for an engine that follows them all.
  void branch(const Effort& effort, const Branches& branches) { take_all(effort, branches); }

  /// What lets an engine keep only once what many steps have in common.
  struct Likeness {
    std::size_t kind;  ///< Steps of one kind have the same effort, counts, chances and damages.
    StateView leads;   ///< Steps with the same come to the same states, as far as both have branches.
  };

  /// In place of `branch`, where no chance is 0.
  template <std::invocable<std::size_t, State&> Follow>
  void branch(const Effort& effort, std::span<const double> chances, const Likeness& likeness,
              const Follow& follow) {
    take_alike(effort, chances, likeness, std::cref(follow));
  }

  /// A step that leaves nothing to chance.
  template <std::invocable<State&> Follow>
  void advance(const Effort& effort, const Follow& follow) {
    static constexpr double certain = 1;
    branch(effort, {&certain, 1}, [&](std::size_t, State& next) { return follow(next); });
  }

  /// A step at which the sides choose, each unseen by the other. Way `a` of the attacker's and way `d` of the
  /// defender's make branch `a * ways.defender + d`.
  struct Choice {
    PerSide<std::size_t> ways{1, 1};
    std::size_t habit = 0;  ///< The branch that is taken if neither plays its best.
  };

  /// In place of `branch`.
  template <std::invocable<std::size_t, State&> Follow>
  void choose(const Effort& effort, const Choice& choice, const Follow& follow) {
    take_choice(effort, choice, std::cref(follow));
  }

  /// Owns up to about this many nanoseconds of work, so that a fight of costly steps is refused in time.
  virtual void charge(double /*work*/) {}

  /// Adds to one of a battle's counters, as a mean over the branches. It comes before `branch`.
  virtual void count(std::size_t /*counter*/, double /*amount*/) {}

  /// Whether this fight is being logged. If so, `follow` should `narrate` what happens.
  virtual bool narrating() const { return false; }
  virtual void narrate(std::optional<Side> /*actor*/, std::string_view /*words*/) {}

 protected:
  using Follower = std::function<PerSide<double>(std::size_t, State&)>;
  virtual void take(const Effort& effort, std::span<const double> chances, const Follower& follow) = 0;
  virtual void take_all(const Effort& effort, const Branches& branches) {
    branch(effort, branches.chances, [&](std::size_t way, State& next) {
      const StateView state = branches.states.subspan(way * next.size(), next.size());
      next.assign(state.begin(), state.end());
      return branches.damages[way];
    });
  }
  virtual void take_alike(const Effort& effort, std::span<const double> chances, const Likeness& /*likeness*/,
                          const Follower& follow) {
    take(effort, chances, follow);
  }
  /// An engine that does not choose follows the habit.
  virtual void take_choice(const Effort& effort, const Choice& choice, const Follower& follow) {
    advance(effort, [&](State& next) { return follow(choice.habit, next); });
  }
};

class Player;
namespace battle {
struct Program;
}

/// The rules of a chain. Each thread makes its own, so it may keep caches.
class Walker {
 public:
  virtual ~Walker() = default;
  virtual State start() = 0;
  virtual bool is_over(StateView state) = 0;
  virtual void step(StateView state, Step& step) = 0;
  /// How things stand. For a state that is not over, the outcome is `unfinished`.
  virtual Ending judge(StateView state) = 0;
  /// Itself, if it can also play a fight through.
  virtual Player* player() { return nullptr; }
};

/// A battle whose steps depend on its state.
struct Chain {
  std::function<std::unique_ptr<Walker>()> walker;
  std::string duration_unit;
  std::int64_t ticks_per_unit = 1;
  std::vector<std::string> measures{};  ///< Metrics of its own, each the mean of a number in the Ending.
  double least_states = 0;  ///< A count of states that it surely reaches, so that a refusal can come first.
  PerSide<std::optional<Strike>> first_strikes{};  ///< For hit and crit chances, where attacks are alike.
  PerSide<bool> strikes_are_fixed{};               ///< Every attack is like the first.
  std::size_t units = 2;
  bool remembers_steps = true;      ///< The sampler keeps each step that it meets, as its states are few.
  bool has_one_blow_a_step = true;  ///< So a step's damage is that of an attack.
  std::function<Chain(Side)> where_never_falls{};  ///< The same fight, if this side could not fall.
  /// How each entry fares, from the mean of each counter. Without it, a unit's figures are its side's.
  std::function<PerSide<std::vector<UnitResult>>(std::span<const double>)> unit_results{};
  std::size_t counters = 0;
  /// What best play has left `automatic` to mean: exact if it has found every state, and otherwise sampled.
  Method method = Method::automatic;
  std::shared_ptr<const battle::Program> program{};  ///< Unless the game has a walker of its own.
};

}  // namespace battlecalc
