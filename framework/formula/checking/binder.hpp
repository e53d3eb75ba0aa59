#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/formula/checking/compilation.hpp"
#include "framework/formula/checking/program.hpp"
#include "framework/model/side.hpp"

namespace battlecalc::formula {

/// What a formula's place asks of it.
struct Need {
  std::optional<Shape> kind{};  ///< Empty when a number and a condition will both do.
  Stage stage = Stage::before_crit;
  bool may_roll = false;
  std::optional<Side> metrics_of{};  ///< Set when it may name metrics: whose `self_win` and the like are.
  Side self = Side::attacker;        ///< At the end of a fight: whose first unit is `self`.
};

/// The names that hold only around one formula.
struct Scope {
  struct Local {
    std::string name{};
    Shape shape{};
    bool reaches_lets = false;  ///< The ruleset's named formulas see it too, as they do an action's `once`.
  };

  std::vector<Local> locals{};  ///< Each is kept in the slot of its place here. The first counts the strikes.
  std::string condition{};      ///< The one whose `stacks` and values need no `self.` before them.

  std::optional<std::size_t> slot_of(std::string_view name) const;
};

/// Resolves the names in formulas, checks their kinds, and builds one program of them.
/// After a mistake it carries on, and the program is good only for finding more.
class Binder {
 public:
  explicit Binder(Compilation& compilation, Scope scope = {});

  Formula bind(const Written& written, const Need& need);
  /// Reports the mistakes that a named formula has wherever it is used.
  void check(const Written& named) { bind_named(named, {}); }
  void check(const Function& function);
  /// `self.NAME`, for a name that is sure to exist.
  Formula bind_own(const std::string& name, const Written& place, Stage stage);
  /// What a status is set to, within its bounds.
  Formula bind_new_value(const StatusName& status, const Written& written, Stage stage);
  /// What a status holds.
  Shape shape_of(const StatusName& status);

  /// Parts for building on bound formulas. They take their place in the file from the last one.
  ExprId constant(double value, Shape shape = {});
  ExprId apply(Op op, std::vector<ExprId> operands, Shape shape = {});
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
  using Path = std::span<const std::string>;
  using Arguments = std::span<const Syntax>;

  /// The point of view from which a formula is read.
  struct View {
    Who self = Who::self;
    Who target = Who::target;
    bool before_fight = false;
    int repetition = 0;  ///< Which loop it is in, if any. Each has rolls of its own. Below 0 in `mean`.

    auto operator<=>(const View&) const = default;
  };

  /// What `it` is.
  struct It {
    Loop loop;
    Shape shape;
  };

  struct Argument {
    std::string name;
    ExprId value;
    int repetition;
  };

  /// Where the binder is.
  struct Place {
    View view{};
    std::size_t passage = 0;
    Span span{};
    std::optional<Side> metrics_of{};
    std::optional<It> it{};
    Who innermost = Who::self;  ///< Of the loops around it, whether or not it can name their `it`.
    bool is_own_text = false;   ///< It is the formula that was asked for, and not one that this names.
    std::vector<Argument> arguments{};
    std::string condition{};
    Shape wanted{};  ///< Of the whole formula, which says what a list that is written out holds.
  };

  // Structure and kinds: binder.cpp
  ExprId bind_written(const Written& written, Place place);
  ExprId bind_syntax(const Syntax& syntax);
  ExprId bind_as(const Shape& shape, const Syntax& syntax);
  ExprId add(Expr expr);
  ExprId mistake(Span span, std::string message);
  ExprId expect(const Shape& shape, ExprId id, Span span);
  Shape common_shape(ExprId one, ExprId other, Span span);
  bool is_none(ExprId id) const;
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
  ExprId equality(ExprId left, Span left_span, ExprId right, Span right_span);
  ExprId bind_conditional(const Syntax& syntax);
  ExprId negation(ExprId condition);
  ExprId roll(Op op, std::vector<ExprId> operands, Kind kind = Kind::number);
  ExprId word(const std::string& text);
  std::string fault_of_option(const Shape& choice, const std::string& text) const;

  // Names: binder_names.cpp
  ExprId bind_name(const Syntax& syntax);
  ExprId bind_path(Path path);
  std::optional<ExprId> bind_nearby(const std::string& name);
  std::optional<ExprId> bind_bare(const std::string& name);
  std::optional<ExprId> bind_owned(const std::string& owner, Path path);
  ExprId bind_fight(Path path);
  ExprId bind_of_side(Side side, Path path, ExprId own);
  std::optional<ExprId> bind_metric(const std::string& name);
  ExprId bind_named(const Written& written, View view);
  ExprId bind_without_rolls(const Written& written, View view);

  // What comes after a dot: binder_members.cpp
  ExprId bind_of_unit(View view, Path path);
  ExprId bind_of_it(const Loop& loop, Path path);
  ExprId bind_of_value(ExprId value, Path path);
  ExprId bind_of_condition(View view, Path path);
  ExprId bind_shared(View view, bool is_of_enemy, Path path);
  std::optional<ExprId> bind_member(const std::string& name, View view);
  std::optional<ExprId> bind_built_in(const std::string& name, View view);
  ExprId bind_stat(const Field& stat, View view);
  ExprId with_changes(const Field& stat, ExprId value, View view);
  ExprId bind_field(const Field& field, Op op, Who who, bool is_of_enemy = false);
  ExprId bind_status(std::size_t index, View view, bool is_of_enemy = false);
  /// Dice are rolled wherever they are named.
  ExprId rolled(ExprId value);
  Span span_of(Path rest) const;

  // Functions: binder_calls.cpp
  ExprId bind_call(const Syntax& syntax);
  ExprId bind_function(const std::string& name, Arguments arguments);
  ExprId bind_own_function(const Function& function, std::vector<ExprId> values);
  ExprId bind_afresh(const Syntax& syntax, int sign);
  ExprId bind_rethrow(Again again, Arguments arguments);
  ExprId bind_reading(Keep keep, Arguments arguments);

  // Groups and lists: binder_lists.cpp
  ExprId bind_list_literal(const Syntax& syntax);
  ExprId bind_list(const Syntax& syntax);
  std::optional<Group> group_in(const Syntax& syntax) const;
  /// `each` binds what is joined, where `it` is each unit or item in turn.
  ExprId loop_over(Loop loop, std::optional<ExprId> source, const std::function<ExprId(ExprId)>& each);
  ExprId loop_over(const Syntax& source, Op join, const std::function<ExprId(ExprId)>& each);
  ExprId bind_loop(const std::string& name, Op join, Arguments arguments);
  ExprId bind_list_function(const std::string& name, Arguments arguments);
  ExprId bind_membership(ExprId item, Span item_span, const Syntax& list);
  ExprId join_lists(Op op, ExprId list, const Syntax& more);
  ExprId singleton(ExprId item);
  Shape item_shape(ExprId list) const;
  ExprId record_named(const Shape& shape, ExprId name, Span span);

  // Tables: binder_tables.cpp
  ExprId bind_look_up(const std::string& name, const LookUp& table, Arguments arguments);
  ExprId bind_table(const std::string& name, const LookUp& table, std::span<const ExprId> keys,
                    bool has_words);
  std::optional<double> bind_key(const LookUp& row, ExprId key);
  bool has_only_bare_words(const LookUp& table);

  Compilation& compilation_;
  Scope scope_;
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
Formula bind_alone(const Written& written, const Need& need, Compilation& compilation, Scope scope = {});

}  // namespace battlecalc::formula
