#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/chain.hpp"
#include "framework/model/scenario.hpp"
#include "framework/model/working.hpp"

namespace battlecalc {

namespace formula {
struct Formula;
struct Frame;
}  // namespace formula

/// A unit as a policy sees it. Reading `health()` or `status()` is what makes a duel a chain.
class Fighter {
 public:
  Side side() const;

  /// As the scenario gives them; they never change.
  const Stats& stats() const;
  double operator[](std::string_view stat) const { return stats()[stat]; }

  double health() const { return word(0); }
  /// By its place in the duel's statuses.
  double status(int index) const;

 private:
  friend class Context;

  Fighter(const formula::Frame& frame, int unit, const double* record, std::uint64_t* reads)
      : frame_(&frame), unit_(unit), record_(record), reads_(reads) {}
  double word(std::size_t index) const;

  const formula::Frame* frame_;
  int unit_;
  const double* record_;
  std::uint64_t* reads_;
};

/// What a policy may look at. It is a function of this alone, so one policy serves both sides.
class Context {
 public:
  /// The frame must outlive it, which `owner` may see to.
  explicit Context(const formula::Frame& frame, std::shared_ptr<const void> owner = {});

  Fighter self;
  Fighter target;
  const Stats& rules;
  std::span<const double> roll{};  ///< This attack's shared roll, if the duel has one.

  /// The same fight, seen by the target.
  Context reversed() const;

  /// The standing units of each side, in listed order. `allies` has `self` while it stands.
  std::vector<Fighter> allies() const { return standing(self.side()); }
  std::vector<Fighter> enemies() const { return standing(opponent(self.side())); }

  /// A uniform draw from [0, 1), for what a Distribution cannot say. The fight is then sampled.
  double draw(std::string_view why) const;

  /// Adds a line to `--explain`. `text` is called only then.
  template <std::invocable Text>
  void explain(std::string_view label, const Text& text) const {
    if (std::vector<Working>* lines = workings()) lines->push_back({std::string{label}, text()});
  }

  /// The same view, for a formula.
  formula::Frame frame() const;

 private:
  std::vector<Fighter> standing(Side side) const;
  std::vector<Working>* workings() const;

  std::shared_ptr<const void> owner_;
};

/// The context of `side`'s attack before the fight begins, in which only stats and rules can be read.
Context context_of(const Scenario& scenario, Side side);

/// A policy's parameter: a number, or a way to work one out, with words for it.
class Term {
 public:
  Term(double constant);
  Term(std::string words, std::function<double(const Context&)> value);
  explicit Term(const formula::Formula& formula);

  /// For a formula that rolls, its mean.
  double operator()(const Context& context) const { return value_(context); }
  const std::string& words() const { return words_; }
  /// Null unless it was made from one.
  const formula::Formula* formula() const { return formula_.get(); }

 private:
  std::string words_;
  std::shared_ptr<const formula::Formula> formula_;
  std::function<double(const Context&)> value_;
};

Term own(const std::string& stat);
Term targets(const std::string& stat);
Term rule(const std::string& name);
/// A term in percent, as a fraction.
Term percent(const Term& term);

}  // namespace battlecalc
