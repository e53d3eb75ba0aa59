#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/chance/random.hpp"
#include "framework/model/chain.hpp"

namespace battlecalc::battle {

struct ActionRules;

/// One thing that a side may choose.
struct Option {
  const ActionRules* action;  ///< Null for passing a trigger over, or where only a target is chosen.
  double item;                ///< Of its `for_each`.
  int target;                 ///< Below 0 if none is chosen.
};

/// A choice that one unit has.
struct Decision {
  Side side;
  int unit;
  std::span<const Option> options;
  std::size_t habit;
  const ActionRules* aimed = nullptr;  ///< Where only a target is chosen: the action that it is for, if any.
};

/// Says which option to take. With no answer it leaves that to the habit, which may draw its target.
using Tactic = std::function<std::optional<std::size_t>(const Decision&)>;

/// An action, or one item of its `for_each`, that a side is to do without.
struct Ban {
  Side side;
  const ActionRules* action;
  double item;
};

/// Settles chance and choices for the rules, which therefore need not know which engine they serve. With a
/// generator it rolls. Without one it takes each choice's first branch, and `next_path` says when to run the
/// same rules again for the next way that all those choices can fall.
class Chooser final : public Draws {
 public:
  void roll_with(Random& random) {
    random_ = &random;
    step_ = nullptr;
    depth_ = 0;
    chosen = {};
  }
  /// Real draws, and the cost of the work, go to `step`.
  void go_through_paths(Step* step);
  bool next_path();

  /// Null while it goes through paths.
  Random* random() const { return random_; }
  double chance() const { return chance_; }
  bool has_chosen() const { return depth_ > 0; }

  std::size_t pick(std::span<const double> chances);
  [[gnu::always_inline]] std::size_t pick_evenly(std::size_t count) {
    if (count == 1) return 0;
    return random_ != nullptr ? random_->below(count) : follow(count, 1 / static_cast<double>(count));
  }
  double pick(const Distribution& values, std::string_view why_a_range_is_drawn);
  double draw(std::string_view why) override;

  /// Empty for the habit.
  std::optional<std::size_t> choose(const Decision& decision);

  /// What one side has chosen on this path. Its decisions together are one of `count` ways to choose.
  struct Chosen {
    std::size_t count = 1;
    bool is_habit = true;
  };

  /// A side with none follows the habit in a fight that is rolled, and otherwise has a path for each option.
  PerSide<Tactic> tactics;
  std::optional<Ban> ban;
  PerSide<Chosen> chosen;
  bool has_drawn = false;  ///< Since it began to go through paths.
  /// Hears of each decision among several options, and of the option that is taken.
  std::function<void(const Decision&, std::size_t)> witness;

  void charge(double work) {
    work_ += work;
    if (step_ != nullptr) step_->charge(work);
  }
  double work() const { return work_; }

 private:
  struct Choice {
    std::size_t taken;
    std::size_t count;
    double drawn = 0;
  };

  std::size_t follow(std::size_t count, double share);

  Random* random_ = nullptr;
  Step* step_ = nullptr;
  std::vector<Choice> path_;
  std::size_t depth_ = 0;
  double chance_ = 1;
  double work_ = 0;
};

}  // namespace battlecalc::battle
