#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

// A condition is some statuses, and these are the steps that keep them. Where its stacks are separate, each
// part has a list with a value for each stack, the oldest first.

namespace {

/// Writes steps for the condition of `self` or `target`. In their formulas, `@` stands for it.
class Keeper {
 public:
  Keeper(StepReader& reader, const Condition& condition, const std::string& whom)
      : reader_(reader),
        condition_(condition),
        whom_(whom),
        own_(whom + '.' + condition.name),
        was_lowering_(std::exchange(reader.is_lowering, true)) {
    if (!condition.counts.empty()) parts_.emplace_back("left");
    if (condition.keeps_source) parts_.emplace_back("source");
    for (const auto& [name, value] : condition.values) parts_.push_back(name);
  }
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper() { reader_.is_lowering = was_lowering_; }

  /// `given` has a name for the stacks and for each part.
  void give(std::map<std::string, std::string> given) {
    std::string applies = given["stacks"] + " > 0";
    if (given.contains("left")) applies += " and " + given["left"] + " > 0";
    if (condition_.stacking == Stacking::keep) applies += " and not @";
    if (condition_.stacking == Stacking::separate) applies += " and @.stacks < " + given["most"];
    when(applies, [&] {
      if (condition_.stacking == Stacking::separate) {
        add_stacks(given);
      } else {
        merge(given);
      }
      tell_of_gain(given["left"]);
      raise("gained");
    });
  }

  void clear() {
    set("stacks", "0");
    const Node* words = condition_.section["words"];
    say({words != nullptr ? "is no longer " + reader_.compilation.read_text(*words)
                          : "no longer has " + with_spaces(condition_.name)},
        {});
    raise("lost");
    when("not @", [&] {
      for (const std::string& part : parts_) {
        reset(part);
        if (condition_.stacking == Stacking::separate) set("each_" + part, "[]");
      }
    });
  }

  /// Brings each stack's parts to the front in turn, and sends it to the back of the lists if `keeps` holds.
  void rotate(const std::string& left, const std::string& keeps, const std::function<void()>& visit) {
    Term stacks = reader_.term(expanded("@.stacks"));
    reader_.add(steps::repeat(std::move(stacks), reader_.block([&] {
      when("@", [&] {
        for (const std::string& part : parts_) {
          set(part, fmt::format("item(@.each_{}, 1)", part));
          set("each_" + part, fmt::format("@.each_{0} - @.{0}", part));
        }
        if (!left.empty()) set("left", left);
        when(keeps, [&] {
          for (const std::string& part : parts_) set("each_" + part, fmt::format("@.each_{0} + @.{0}", part));
        });
        when("not (" + keeps + ')', [&] { set("stacks", "@.stacks - 1"); });
        reader_.is_lowering = false;
        if (visit) visit();
        reader_.is_lowering = true;
      });
    })));
    sum_up();
  }

  void set(const std::string& part, const std::string& formula) {
    reader_.set(own_ + '.' + part, expanded(formula));
  }
  void when(const std::string& formula, const std::function<void()>& write) {
    reader_.add_if(expanded(formula), write);
  }

 private:
  std::string expanded(std::string formula) const {
    for (std::size_t at = 0; (at = formula.find('@', at)) != std::string::npos; at += own_.size())
      formula.replace(at, 1, own_);
    return formula;
  }

  std::size_t status_of(const std::string& part) const {
    return *reader_.compilation.status_named(condition_.name + '.' + part);
  }
  Whom whom() const { return whom_ == "self" ? Whom::self : Whom::target; }
  void reset(const std::string& part) { reader_.add(steps::set(status_of(part), whom(), 0.0)); }

  void merge(std::map<std::string, std::string>& given) {
    set("stacks", condition_.has_stacks()
                      ? fmt::format("min(@.stacks + {}, {})", given["stacks"], given["most"])
                      : "1");
    for (const std::string& part : parts_) {
      const bool extends = condition_.stacking == Stacking::extend;
      set(part, part == "left"
                    ? fmt::format(fmt::runtime(extends ? "@.left + {}" : "max(@.left, {})"), given[part])
                    : given[part]);
    }
  }

  void add_stacks(std::map<std::string, std::string>& given) {
    Term count =
        reader_.term(expanded(fmt::format("min({}, {} - @.stacks)", given["stacks"], given["most"])));
    reader_.add(steps::repeat(std::move(count), reader_.block([&] {
      set("stacks", "@.stacks + 1");
      for (const std::string& part : parts_)
        set("each_" + part, fmt::format("@.each_{} + {}", part, given[part]));
    })));
    sum_up();
  }

  /// Outside its triggers, a number is the sum over the stacks, and `left` is the most that any has.
  void sum_up() {
    for (const std::string& part : parts_) {
      const bool is_number = reader_.compilation.statuses[status_of(part)].shape->kind == Kind::number;
      const char* whole = part == "left" ? "max_of(@.each_{})"
                                         : (is_number ? "sum_of(@.each_{})" : "item(@.each_{}, @.stacks)");
      set(part, fmt::format(fmt::runtime(whole), part));
    }
  }

  void say(std::vector<std::string> words, const std::vector<std::string>& formulas) {
    const Node* quiet = condition_.section["quiet"];
    if (quiet != nullptr && reader_.compilation.read_flag(*quiet)) return;
    std::vector<Term> terms;
    for (const std::string& formula : formulas) terms.push_back(reader_.term(expanded(formula)));
    reader_.add(steps::say(std::move(words), std::move(terms), whom()));
  }

  void tell_of_gain(const std::string& given_left) {
    const Node* own = condition_.section["words"];
    std::vector<std::string> words{own != nullptr ? "is " + reader_.compilation.read_text(*own)
                                                  : "has " + with_spaces(condition_.name)};
    std::vector<std::string> formulas;
    if (condition_.has_stacks()) {
      words.back() += " (";
      words.insert(words.end(), {" ", ")"});
      formulas = {"@.stacks", R"(if @.stacks == 1 then "stack" else "stacks")"};
    }
    if (!condition_.counts.empty()) {
      const std::string noun = condition_.unit_of_time();
      const std::string left = condition_.stacking == Stacking::separate ? given_left : "@.left";
      words.back() += " for ";
      words.insert(words.end(), {" ", ""});
      formulas.insert(formulas.end(),
                      {left, fmt::format(R"(if {0} == 1 then "{1}" else "{1}s")", left, noun)});
    }
    say(std::move(words), formulas);
  }

  void raise(const std::string& key) {
    const Node* triggers = condition_.section["triggers"];
    if (triggers == nullptr || triggers->find(key) == nullptr) return;
    const Steps raised = steps::raise(condition_.name + '.' + key);
    reader_.add(whom() == Whom::self ? raised : steps::as_target(raised));
  }

  StepReader& reader_;
  const Condition& condition_;
  std::string whom_;
  std::string own_;
  bool was_lowering_;
  std::vector<std::string> parts_;
};

const Condition* condition_named(const std::string& text, const Location& where, StepReader& reader) {
  const bool is_own = fold_name(text) == "this" && !reader.scope.condition.empty();
  const auto found = reader.combat.conditions.find(is_own ? reader.scope.condition : fold_name(text));
  if (found != reader.combat.conditions.end()) return &found->second;
  const std::set<std::string>& known = reader.compilation.conditions;
  reader.mistake("unknown condition " + in_quotes(text) +
                     (known.empty() ? "; declare it under 'conditions'"
                                    : did_you_mean(text, std::vector(known.begin(), known.end()))),
                 where);
  return nullptr;
}

void read_parts(StepReader& reader, const Condition& condition, const Node& map,
                std::map<std::string, Written>& formulas) {
  std::vector<std::string> keys;
  for (const auto& [part, formula] : formulas) {
    if (part != "stacks" || condition.has_stacks()) keys.push_back(part == "left" ? "lasts" : part);
  }
  const Section section{map, "the condition " + in_quotes(condition.name), keys, reader.compilation};
  for (const std::string& key : keys) {
    if (const Node* given = section[key]) formulas.at(key == "lasts" ? "left" : key) = reader.written(*given);
  }
}

/// `amount` is null, the stacks or the duration, or a map of those and the condition's values.
void give_condition(StepReader& reader, const Condition& condition, const Node* amount,
                    const std::string& whom) {
  std::map<std::string, Written> formulas(condition.values.begin(), condition.values.end());
  formulas.emplace("stacks", reader.written("1"));
  if (const Node* lasts = condition.section["lasts"])
    formulas.emplace("left", reader.compilation.read_formula(*lasts));
  if (amount != nullptr && amount->is_map()) {
    read_parts(reader, condition, *amount, formulas);
  } else if (amount != nullptr && !amount->is_null()) {
    if (!condition.has_stacks() && condition.counts.empty())
      return reader.mistake(
          fmt::format("a number means nothing to {}, which has neither 'lasts' nor 'stacks: add'",
                      in_quotes(condition.name)),
          amount->where);
    formulas.at(condition.has_stacks() ? "stacks" : "left") = reader.written(*amount);
  }
  reader.add(reader.block([&] {
    std::map<std::string, std::string> given{{"source", "self"}, {"most", "1000000"}};
    for (const auto& [part, formula] : formulas) {
      const Shape shape =
          *reader.compilation.statuses[*reader.compilation.status_named(condition.name + '.' + part)].shape;
      given[part] = reader.let(reader.bind(formula, {shape, Stage::before_crit, true}));
    }
    if (const Node* most = condition.section["max_stacks"])
      given["most"] = reader.let(reader.bind(reader.written(*most), {Kind::number}));
    Keeper{reader, condition, whom}.give(std::move(given));
  }));
}

}  // namespace

void read_give(StepReader& reader, const Node& value, const std::string& whom) {
  if (value.is_null()) reader.mistake(in_quotes(value.key) + " needs a condition", value.key_where);
  for (const Node& item : reader.compilation.items(&value)) {
    if (!item.is_map()) {
      if (const Condition* condition = condition_named(item.text, item.where, reader))
        give_condition(reader, *condition, nullptr, whom);
    }
    for (const Node& entry : item.is_map() ? std::span{item.children} : std::span<const Node>{}) {
      if (const Condition* condition = condition_named(entry.key, entry.key_where, reader))
        give_condition(reader, *condition, &entry, whom);
    }
  }
}

void read_clear(StepReader& reader, const Node& value, const std::string& whom) {
  const auto clear = [&](const Condition& condition) {
    reader.add_if(whom + '.' + condition.name, [&] { clear_condition(reader, condition, whom); });
  };
  if (value.is_null()) reader.mistake(in_quotes(value.key) + " needs a condition, or 'all'", value.key_where);
  for (const Node& item : reader.compilation.items(&value)) {
    if (fold_name(item.text) == "all") {
      for (const auto& [name, condition] : reader.combat.conditions) clear(condition);
    } else if (const Condition* condition = condition_named(item.text, item.where, reader)) {
      clear(*condition);
    }
  }
}

void clear_condition(StepReader& reader, const Condition& condition, const std::string& whom) {
  Keeper{reader, condition, whom}.clear();
}

void each_stack(StepReader& reader, const Condition& condition, const std::function<void()>& visit) {
  Keeper{reader, condition, "self"}.rotate("", "true", visit);
}

void count_down(StepReader& reader, const Condition& condition) {
  Keeper keeper{reader, condition, "self"};
  if (condition.stacking == Stacking::separate) return keeper.rotate("@.left - 1", "true", {});
  keeper.set("left", "@.left - 1");
}

void expire(StepReader& reader, const Condition& condition) {
  Keeper keeper{reader, condition, "self"};
  keeper.when("@.left <= 0", [&] { keeper.clear(); });
  if (condition.stacking == Stacking::separate) keeper.rotate("", "@.left > 0", {});
}

}  // namespace battlecalc::reading
