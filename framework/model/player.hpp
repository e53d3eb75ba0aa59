#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "framework/chance/random.hpp"
#include "framework/model/chain.hpp"
#include "framework/model/result.hpp"

namespace battlecalc {

/// Begins the name of a measure that results leave out, because a metric of the ruleset's stands for it.
inline constexpr char hidden_mark = '.';

/// What a fight has added up so far.
struct Progress {
  std::size_t steps = 0;
  double ticks = 0;
  PerSide<double> attacks{};
  PerSide<double> damage{};  ///< That each side has taken.
};

/// Plays fights through by rolling, one at a time.
class Playthrough {
 public:
  virtual ~Playthrough() = default;
  virtual void begin(Random random) = 0;
  /// Plays on until the fight has taken this many steps. True once it is over.
  virtual bool play(std::size_t steps) = 0;
  virtual const Progress& progress() const = 0;
  /// What working out attacks has cost in all its fights, in the units of `Step::charge`.
  virtual double work() const = 0;
  /// Where the fight stands, as a state of its walker.
  virtual State state() = 0;
  /// How the fight stands. It also adds the fight's counters to `counters`.
  virtual const Ending& finish(std::span<double> counters) = 0;
  /// The action or trigger that keeps the fight going, in words, or "".
  virtual std::string busiest() const { return {}; }
};

/// A walker that can also play a fight with no list of branches and no state to look up.
class Player : public Walker, public Playthrough {
 public:
  /// Hears of each blow that is played: the striker's side and the damage.
  using BlowListener = std::function<void(Side, double)>;

  virtual void listen(BlowListener listener) = 0;
  /// Adds the counters that a fight ending in this state has, times `weight`.
  virtual void count_ending(StateView state, double weight, std::span<double> counters) = 0;
  /// What the states that it has handed out take up, beyond their own numbers.
  virtual std::size_t bytes() const = 0;

  struct Size {
    double states = 0;
    double branches = 0;
    double work = 0;          ///< Of finding them all, in the units of `Step::charge`.
    double steps = 0;         ///< In one fight.
    bool is_endless = false;  ///< A status has been seen to take more than enough values.
  };
  /// A low estimate of the chain's size, from a few sampled fights. A status with `enough` values is endless.
  virtual Size estimate_size(double enough) = 0;
};

}  // namespace battlecalc
