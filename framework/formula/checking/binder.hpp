#pragma once

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/formula/checking/compilation.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/model/side.hpp"

namespace battlecalc::formula {

/// What a formula's place asks of it.
struct Need {
  std::optional<Kind> kind{};  ///< Empty when a number and a condition will both do.
  Stage stage = Stage::before_crit;
  bool may_roll = false;
  std::optional<Side> metrics_of{};  ///< Set when it may name metrics: whose `self_win` and the like are.
  Side self = Side::attacker;        ///< At the end of a fight: whose first unit is `self`.
};

/// Resolves the names in formulas, checks their kinds, and builds one program of them.
/// After a mistake it carries on, and the program is good only for finding more.
class Binder {
 public:
  /// A name under an action's `once`.
  struct Once {
    std::string name;
    Kind kind;
  };

  explicit Binder(Compilation& compilation, std::vector<Once> once = {})
      : compilation_(compilation), once_(std::move(once)) {}

  Formula bind(const Written& written, const Need& need);
  /// Reports the mistakes that a named formula has wherever it is used.
  void check(const Written& named) { bind_named(named, {}); }
  /// `self.NAME`, for a name that is sure to exist.
  Formula bind_own(const std::string& name, const Written& place, Stage stage);

  /// Parts for building on bound formulas. They take their place in the file from the last one.
  ExprId constant(double value, Kind kind = Kind::number);
  ExprId apply(Op op, std::vector<ExprId> operands, Kind kind = Kind::number);
  /// The same value however often it is used, as if it had a name.
  ExprId once(ExprId id);

  /// Says that `id` will be worked out on its own.
  void add_root(ExprId id) { roots_.push_back(id); }
  /// The same, with any chance in it made a shared roll, so that it has a single value.
  Formula add_shared_root(Formula formula);
  const std::vector<ExprId>& roots() const { return roots_; }
  std::shared_ptr<const Program> program() const { return program_; }
  /// Whether its formulas have a name that starts with this word and a dot.
  bool mentions(const std::string& owner) const { return owners_.contains(owner); }
  /// Whether they name health where that can only be the starting health.
  bool names_health_before_fight() const { return names_health_before_fight_; }
  /// Makes the program ready to run.
  void finish();

 private:
  /// The point of view from which a formula is read.
  struct View {
    Who self = Who::self;
    Who target = Who::target;
    bool before_fight = false;
    int repetition = 0;  ///< Which `repeat` it is in, if any. Each has rolls of its own.
    auto operator<=>(const View&) const = default;
  };

  /// Where the binder is.
  struct Place {
    View view{};
    std::size_t passage = 0;
    Span span{};
    std::optional<Side> metrics_of{};
    std::optional<Who> it{};  ///< Set inside `count_of` and its kin.
  };

  // Structure and kinds: binder.cpp
  ExprId bind_written(const Written& written, View view, std::optional<Side> metrics_of = {});
  ExprId bind_syntax(const Syntax& syntax);
  ExprId bind_as(Kind kind, const Syntax& syntax);
  ExprId add(Expr expr);
  ExprId mistake(Span span, std::string message);
  ExprId expect(Kind kind, ExprId id, Span span);
  Kind common_kind(Kind so_far, ExprId id, Span span);
  void check_stage(ExprId root, Stage stage, const std::string& whose);
  void check_repetitions();
  [[noreturn]] void give_up(std::string message);
  const Expr& at(ExprId id) const { return (*program_)[id]; }
  std::string_view text_of(const Syntax& syntax) const;

  // Values and operators: binder_operators.cpp
  ExprId bind_literal(const Syntax& syntax);
  ExprId bind_prefixed(const Syntax& syntax);
  ExprId bind_chain(const Syntax& syntax);
  ExprId bind_operator(const std::string& symbol, ExprId left, Span left_span, const Syntax& right);
  ExprId bind_equality(ExprId left, Span left_span, const Syntax& right);
  ExprId bind_conditional(const Syntax& syntax);
  ExprId negation(ExprId condition);
  ExprId roll(Op op, std::vector<ExprId> operands, Kind kind = Kind::number);
  double code_of(const std::string& word);
  std::string fault_of_option(ExprId choice, const std::string& word) const;

  // Names: binder_names.cpp
  ExprId bind_name(const Syntax& syntax);
  ExprId bind_bare(const std::string& name);
  ExprId bind_dotted(const std::string& owner, const std::string& name);
  ExprId bind_fight(const std::string& name, Span span);
  ExprId bind_of_side(Side side, const std::string& name, ExprId own);
  std::optional<ExprId> bind_metric(const std::string& name);
  std::optional<ExprId> bind_member(const std::string& name, View view);
  ExprId bind_stat(const Field& stat, View view);
  ExprId bind_field(const Field& field, bool is_rule, Who who);
  ExprId bind_status(std::size_t index, View view);
  ExprId bind_named(const Written& written, View view);
  ExprId bind_without_rolls(const Written& written, View view);

  // Functions: binder_calls.cpp
  ExprId bind_call(const Syntax& syntax);
  ExprId bind_function(const std::string& name, std::span<const Syntax> arguments);
  ExprId bind_repeat(std::span<const Syntax> arguments);
  ExprId bind_rethrow(Again again, std::span<const Syntax> arguments);
  ExprId bind_over_units(Op op, bool counts, std::span<const Syntax> arguments);
  ExprId bind_reading(Keep keep, std::span<const Syntax> arguments);

  // Tables: binder_tables.cpp
  ExprId bind_look_up(const std::string& name, const LookUp& table, std::span<const Syntax> arguments);
  ExprId bind_table(const std::string& name, const LookUp& table, std::span<const ExprId> keys);
  std::optional<double> bind_key(const LookUp& row, ExprId key);

  Compilation& compilation_;
  std::vector<Once> once_;
  std::shared_ptr<Program> program_ = std::make_shared<Program>();
  std::vector<ExprId> roots_;
  Place place_;
  std::map<std::pair<const Written*, View>, ExprId> named_;
  std::vector<const Written*> in_progress_;
  std::set<std::string> owners_;
  bool names_health_before_fight_ = false;
  int in_first_values_ = 0;
  int depth_ = 0;
  int repetitions_ = 0;
};

/// A formula in a program of its own.
Formula bind_alone(const Written& written, const Need& need, Compilation& compilation,
                   std::vector<Binder::Once> once = {});

}  // namespace battlecalc::formula
