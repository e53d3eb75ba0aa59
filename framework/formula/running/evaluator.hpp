#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "framework/chance/die.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/formula/limits.hpp"
#include "framework/formula/running/outcomes.hpp"
#include "framework/model/metrics.hpp"
#include "framework/model/strike.hpp"

namespace battlecalc::formula {

/// Stands in for a value. No formula can give it.
inline constexpr double no_value = max_magnitude * max_magnitude;

/// Each way that some rolls can fall.
using Rolls = std::vector<Weighted<std::vector<double>>>;

/// Works out a program's expressions for one question about one fight. It is cheap to make, and
/// allocates nothing for a formula with no chance in it. A mistake throws BadInput, with the values.
class Evaluator {
 public:
  /// With a `blow`, which is as much of an attack as is settled, `frame.roll` has the shared rolls.
  Evaluator(const Program& program, const Frame& frame, const std::optional<Blow>& blow = {});

  void use_metrics(const Metrics& metrics) { metrics_ = &metrics; }
  /// Keeps one share of the limit on work, for what is asked about `times` in one attack.
  void share_limit(std::int64_t times) { steps_left_ /= times; }
  /// Only the greatest result matters, so a real range may stand as its two ends and need no draw.
  void seek_extremes() { seeks_extremes_ = true; }

  bool has_drawn() const { return draws_ > 0; }

  /// Of an expression that is not random.
  [[gnu::always_inline]] double number(ExprId id) {
    const Expr& expr = program_[id];
    return expr.op == Op::constant ? expr.number : work_out(expr);
  }
  Distribution distribution(ExprId id);
  /// For a condition, the chance that it holds.
  double mean(ExprId id);
  /// The joint results of a tuple's operands.
  Outcomes outcomes(ExprId tuple);
  /// Every way that the shared rolls of one stage can fall, as values for `Frame::roll`.
  Rolls shared_outcomes(Stage stage);

  /// The value of a name, if it has just one and that is known here.
  std::optional<double> known_value(ExprId id);
  const Frame& frame() const { return frame_; }
  Catalog& catalog() const { return frame_.board->catalog; }

  /// Throws BadInput that points at `span` and gives the values of the names in it.
  [[noreturn]] void fail(std::size_t passage, Span span, const std::string& cause);

 private:
  /// Keeping, sorting and merging an outcome costs about this many operations.
  static constexpr std::size_t steps_per_outcome = 15;

  /// Called with a chance for each way that something can fall.
  using Visit = std::function<void(double)>;

  struct Slot {
    double value;
    std::uint32_t stamp;  ///< The `turn_` in which a let was worked out, or 0.
  };

  // Single values: evaluator.cpp
  double work_out(const Expr& expr);
  int unit_of(Who who);
  [[gnu::noinline]] double fact(const Expr& expr);
  [[gnu::noinline]] double state(const Expr& expr);
  double word_of(Who who, std::size_t word);
  /// Calls `visit` with `it` as each unit or item in turn.
  void each_it(const Expr& expr, const std::function<void(double)>& visit);
  [[gnu::noinline]] double over(const Expr& expr);
  [[gnu::noinline]] double metric(const Expr& expr);
  double named(const Expr& let);
  double held(const Expr& let, std::size_t slot);
  double checked(const Expr& expr, Op op, double left, double right);
  ExprId chosen(const Expr& expr, double key) {
    return expr.op == Op::branch ? expr.operands[key != 0 ? 1 : 2] : cell_of(expr, key);
  }
  ExprId cell_of(const Expr& expr, double key);

  [[noreturn]] void fail(const Expr& expr, const std::string& cause) { fail(expr.passage, expr.span, cause); }

  // Distributions: evaluator_chance.cpp
  void spread(ExprId id, double chance, std::vector<Piece>& out);
  void spread_rolled(const Expr& expr, double chance, std::vector<Piece>& out);
  void spread_over(const Expr& expr, double chance, std::vector<Piece>& out);
  void spread_function(const Expr& expr, double chance, std::vector<Piece>& out);
  void spread_operator(const Expr& expr, Op op, Distribution left, Distribution right, double chance,
                       std::vector<Piece>& out);
  Distribution roll(const Expr& expr, double first, double second);
  Rethrow rethrow_of(const Expr& dice);
  Distribution repeated(const Expr& expr, double times);
  Distribution sum(const Expr& expr, const Distribution& left, const Distribution& right);
  Distribution settled(const Expr& expr, Distribution values);
  void add_pieces(const Expr& expr, const Distribution& values, double chance, std::vector<Piece>& out);
  void check_roll(const Expr& expr, double first, double second);
  void spend(const Expr& expr, std::size_t outcomes);

  // Named rolls: evaluator_rolls.cpp
  void each_way(std::span<const ExprId> rolls, double chance, const Visit& visit);
  void each_combination(const Expr& expr, std::span<const ExprId> operands, std::span<double> values,
                        double chance, const Visit& visit);
  void recall_shared_rolls();
  void hold(const Expr& let, std::span<const double> values);
  Outcomes ways_to_fall(const Expr& let);
  Outcomes ways_or_no_value(const Expr& let);
  Outcomes pool_outcomes(const Expr& let);

  const Program& program_;
  Frame frame_;
  Reads unwatched_;
  Reads& reads_;
  Blow blow_;
  const Metrics* metrics_ = nullptr;
  std::int64_t steps_left_ = max_steps;
  std::uint32_t turn_ = 1;  ///< Moves on whenever a named roll takes another value, or `it` does.
  int draws_ = 0;
  bool seeks_extremes_ = false;
  bool only_looking_ = false;                        ///< A mistake needs no words.
  std::vector<std::optional<Outcomes>> remembered_;  ///< By slot: rolls that depend on no other.
  std::vector<double> its_;                          ///< By `Who`, from `it` on. NaN outside its loop.
  std::array<Slot, max_slots> slots_;
};

/// A value of this shape, as a formula would write it.
std::string show_value(const Shape& shape, double value, const Catalog& catalog);
/// The same within a sentence, with `name_of` for a unit's number.
std::string value_in_prose(const Shape& shape, double value, const Catalog& catalog,
                           const std::function<std::string(int)>& name_of);

}  // namespace battlecalc::formula
