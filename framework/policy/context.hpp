#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "framework/model/chain.hpp"
#include "framework/model/scenario.hpp"

namespace battlecalc {

struct Context;

/// A unit as a policy sees it. Reading `health()` or `status()` is what makes a duel a chain.
class Fighter {
 public:
  Side side() const { return side_; }
  /// As the scenario gives them; they never change.
  const Stats& stats() const { return *stats_; }
  double operator[](std::string_view stat) const { return (*stats_)[stat]; }

  double health() const { return read(0); }
  /// By its place in the duel's statuses.
  double status(int index) const;

 private:
  friend class Situation;
  friend Context context_of(const Scenario& scenario, Side side);

  /// `condition` is the health and then each status. Bit `i` of `reads` is set when the i-th is read.
  Fighter(Side side, const Stats& stats, std::span<const double> condition = {},
          std::uint64_t* reads = nullptr)
      : side_(side), stats_(&stats), condition_(condition), reads_(reads) {}

  double read(std::size_t index) const;

  Side side_;
  const Stats* stats_;
  std::span<const double> condition_;
  std::uint64_t* reads_;
};

/// A line of `--explain`: {"Damage", "60 attack - 35 defence = 25"}.
struct Working {
  std::string label;
  std::string text;
  bool operator==(const Working&) const = default;
};

/// What a policy may look at. It is a function of this alone, so one policy serves both sides.
struct Context {
  Fighter self;
  Fighter target;
  const Stats& rules;
  std::span<const double> roll{};  ///< This attack's shared roll, if the duel has one.
  // Not public: policies call `draw` and `explain`.
  Draws* draws = nullptr;
  std::vector<Working>* workings = nullptr;

  /// The same fight, seen by the target.
  Context reversed() const;

  /// A uniform draw from [0, 1), for what a Distribution cannot say. The fight is then sampled.
  double draw(std::string_view why) const;

  /// Adds a line to `--explain`. `text` is called only then.
  template <std::invocable Text>
  void explain(std::string_view label, const Text& text) const {
    if (workings != nullptr) workings->push_back({std::string{label}, text()});
  }
};

/// The context of `side`'s attack before the fight begins, in which only stats and rules can be read.
Context context_of(const Scenario& scenario, Side side);

/// A policy's parameter: a number, or a way to work one out, with words for it.
class Term {
 public:
  Term(double constant);
  Term(std::string words, std::function<double(const Context&)> value);

  double operator()(const Context& context) const { return value_(context); }
  const std::string& words() const { return words_; }

 private:
  std::string words_;
  std::function<double(const Context&)> value_;
};

Term own(const std::string& stat);
Term targets(const std::string& stat);
Term rule(const std::string& name);
/// A term in percent, as a fraction.
Term percent(const Term& term);

}  // namespace battlecalc
