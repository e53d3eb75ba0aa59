#pragma once

#include <span>
#include <vector>

#include "framework/chance/distribution.hpp"
#include "framework/chance/random.hpp"
#include "framework/model/chain.hpp"

namespace battlecalc::combat {

/// Settles chance for the rules, which therefore need not know which engine they serve. With a generator it
/// rolls. Without one it takes each choice's first branch, and `next_path` says when to run the same rules
/// again for the next way that all those choices can fall.
class Chooser final : public Draws {
 public:
  void roll_with(Random& random) {
    random_ = &random;
    step_ = nullptr;
    depth_ = 0;
  }
  /// Real draws, and the cost of the work, go to `step`.
  void go_through_paths(Step* step);
  bool next_path();

  /// Null while it goes through paths.
  Random* random() const { return random_; }
  double chance() const { return chance_; }
  bool has_chosen() const { return depth_ > 0; }

  std::size_t pick(std::span<const double> chances);
  std::size_t pick_evenly(std::size_t count) {
    if (count == 1) return 0;
    return random_ != nullptr ? random_->below(count) : follow(count, 1 / static_cast<double>(count));
  }
  double pick(const Distribution& values, std::string_view why_a_range_is_drawn);
  double draw(std::string_view why) override;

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

}  // namespace battlecalc::combat
