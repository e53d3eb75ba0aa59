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

#include "framework/model/chain.hpp"
#include "framework/model/scenario.hpp"

namespace battlecalc {

struct Context;
class Fighter;

namespace detail {
struct Reads;
class TermFormula;

/// The fight around one question to a policy. Units are numbered in listed order.
struct Scene {
  /// Marks a unit whose stats were read.
  static constexpr std::uint64_t stats_bit = std::uint64_t{1} << 63;

  const Scenario* scenario = nullptr;
  int wave = 0;
  /// For each unit, `width` numbers that begin with its health and statuses. Empty before the fight.
  std::span<const double> records{};
  std::size_t width = 0;
  std::size_t statuses = 0;
  double clock = 0;
  int strike = 1;
  std::span<const double> once{};
  Reads* reads = nullptr;  ///< If set, it learns what is read of `self`, `target` and the rest.
  int self = -1;
  int target = -1;

  Context context(int striker, int struck) const;
  /// The side's first unit, standing or not.
  Fighter first(Side side) const;
  /// Those that stand, those that do not, or with no `standing` all of them.
  std::vector<Fighter> units(Side side, std::optional<bool> standing) const;
  static int place_of(const Fighter& fighter);

 private:
  template <class Visit>
    requires std::predicate<Visit, const Fighter&>
  void visit(const Visit& goes_on) const;
};
}  // namespace detail

/// A unit as a policy sees it. Reading `health()` or `status()` is what makes a duel a chain.
class Fighter {
 public:
  Side side() const { return side_; }
  /// As the scenario gives them; they never change.
  const Stats& stats() const {
    if (reads_ != nullptr) *reads_ |= detail::Scene::stats_bit;
    return *stats_;
  }
  double operator[](std::string_view stat) const { return stats()[stat]; }

  double health() const;
  /// By its place in the duel's statuses.
  double status(int index) const;

  /// Not public: the same unit, as the blows of this moment have left it.
  Fighter with_health(double health) const;

 private:
  friend struct detail::Scene;
  Fighter() = default;

  void note_read(std::size_t index) const;

  Side side_ = Side::attacker;
  int unit_ = 0;
  int place_ = 1;
  const Stats* stats_ = nullptr;
  double health_ = 0;
  std::span<const double> condition_;  ///< The health and then each status.
  std::uint64_t* reads_ = nullptr;     ///< Bit `i` is set when the i-th of them is read.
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
  detail::Scene scene{};

  /// The same fight, seen by the target.
  Context reversed() const;

  /// The standing units of each side, in listed order. `allies` has `self` while it stands.
  std::vector<Fighter> allies() const;
  std::vector<Fighter> enemies() const;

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
  /// Not public: a term that the ruleset language can also roll and compile.
  Term(std::string words, const std::shared_ptr<const detail::TermFormula>& formula);

  double operator()(const Context& context) const { return value_(context); }
  const std::string& words() const { return words_; }
  /// Not public.
  const detail::TermFormula* formula() const { return formula_.get(); }

 private:
  std::string words_;
  std::function<double(const Context&)> value_;
  std::shared_ptr<const detail::TermFormula> formula_;
};

Term own(const std::string& stat);
Term targets(const std::string& stat);
Term rule(const std::string& name);
/// A term in percent, as a fraction.
Term percent(const Term& term);

}  // namespace battlecalc
