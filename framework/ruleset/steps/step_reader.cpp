#include "framework/ruleset/steps/step_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::reading {

namespace {

bool is_a_place(const Node& entry) { return entry.key.find('.') != std::string::npos; }

std::vector<std::string> keys_of_a_step(const Node& node) {
  std::vector<std::string> keys = keys_of("step");
  for (const Node& entry : node.children) {
    if (is_a_place(entry)) keys.push_back(fold_name(entry.key));
  }
  return keys;
}

/// What to write in place of a key that other languages would take, or "".
std::string advice_on_a_key(const Node& entry, const Compilation& compilation) {
  const std::string key = fold_name(entry.key);
  if (entry.is_null() && key.find('=') != std::string::npos)
    return "a step sets a status with a colon, as in self.energy: self.energy - 1";
  if (std::ranges::count(keys_of("step"), key) > 0 || is_a_place(entry)) return {};
  if (compilation.status_named(key))
    return fmt::format("say whose {} it is, as in self.{}", in_quotes(key), key);
  if (key == "damage" || key == "hit" || key == "crit")
    return fmt::format("a step has no '{0}'; write harm_target, or attack: {{{0}: ...}} for a blow", key);
  return key == "steps" ? "a step keeps its own steps under 'do', or under 'then' and 'else'" : "";
}

/// Each key such as `do` must belong to just one of the step's kinds.
void check_companions(const Section& step, StepReader& reader) {
  std::map<std::string, std::pair<std::vector<std::string>, int>> owners;
  for (const StepKind& kind : step_kinds()) {
    for (const std::string& key : kind.companions) {
      owners[key].first.push_back(in_quotes(kind.key));
      owners[key].second += static_cast<int>(step[kind.key] != nullptr);
    }
  }
  for (const auto& [key, owner] : owners) {
    if (step[key] == nullptr || owner.second == 1) continue;
    reader.mistake(fmt::format("'{}' goes with {}{}", key, owner.second > 1 ? "only one of " : "",
                               list_in_words(owner.first, "or")),
                   step[key]->key_where);
  }
}

std::vector<std::string> settable_names(const Compilation& compilation) {
  std::vector<std::string> names;
  for (const StatusName& status : compilation.statuses) {
    if (!status.is_hidden) names.push_back(status.name);
  }
  return names;
}

std::string why_it_cannot_be_set(const std::string& name, const Compilation& compilation) {
  if (name == "health" || name == compilation.health)
    return "health changes by harm_self, heal_self and their kin";
  if (compilation.conditions.contains(name))
    return in_quotes(name) + " is a condition; use give_self, clear_self and their kin";
  if (find_field(compilation.schema.stats, name) != nullptr)
    return fmt::format("a stat never changes; to let it, add '{0}: self.{0}' under 'status'", name);
  return "unknown status " + in_quotes(name) + did_you_mean(name, settable_names(compilation));
}

}  // namespace

void doubt_leading_plus(const Node& entry, Compilation& compilation) {
  if (!entry.text.starts_with('+')) return;
  compilation.doubt(fmt::format("'{0}: {1}' sets it; to add, write '{0}: {0} + {2}'", printable(entry.key),
                                on_one_line(entry.text), on_one_line(entry.text.substr(1))));
}

StepReader::StepReader(Combat& its_combat, Scope its_scope, std::string name)
    : combat(its_combat),
      compilation(combat.compilation),
      scope(std::move(its_scope)),
      parts(BlowNodes::in(combat.file)),
      name_(std::move(name)),
      where_(combat.file.where()) {}

Steps StepReader::block(const std::function<void()>& write) {
  const std::size_t named = scope.locals.size();
  std::vector<Steps> outer = std::exchange(steps_, {});
  write();
  scope.locals.resize(named);
  changes.erase(changes.lower_bound(named), changes.end());
  return steps::sequence(std::exchange(steps_, std::move(outer)));
}

Steps StepReader::read(const Node* node) {
  combat.rules.has_steps = true;
  return block([&] {
    for (const Node& item : compilation.items(node)) read_step(item);
  });
}

void StepReader::add_if(const std::string& condition, const std::function<void()>& write) {
  Term holds = term(condition);
  add(steps::when(std::move(holds), block(write)));
}

void StepReader::read_step(const Node& node, bool is_effect) {
  where_ = node.where;
  if (node.is_scalar()) {
    const Node key{.where = node.where, .key = node.text, .key_where = node.where};
    return read_step({.kind = Node::Kind::map, .children = {key}, .where = node.where});
  }
  if (!node.is_map())
    return mistake("a step is a map, as in {harm_target: d6}, or a word such as stop", node.where);
  for (const Node& entry : node.children) {
    if (std::string advice = advice_on_a_key(entry, compilation); !advice.empty())
      return mistake(std::move(advice), entry.key_where);
    if (is_a_place(entry)) doubt_leading_plus(entry, compilation);
  }
  const std::size_t mistakes = compilation.problems.size();
  const Section step{node, "a step", keys_of_a_step(node), compilation};
  check_companions(step, *this);
  const auto read_each_key = [&] {
    bool does_something = false;
    for (const Node& entry : node.children) {
      const auto is_it = [&](const StepKind& kind) { return step[kind.key] == &entry; };
      const auto kind = std::ranges::find_if(step_kinds(), is_it);
      where_ = entry.key_where;
      if (kind != step_kinds().end()) kind->read(*this, entry, step);
      if (is_a_place(entry)) set(fold_name(entry.key), written(entry), entry.key_where);
      does_something = does_something || kind != step_kinds().end() || is_a_place(entry);
    }
    if (!does_something && compilation.problems.size() == mistakes)
      mistake("this step does nothing", node.where);
  };
  std::optional<Term> condition = is_effect ? std::nullopt : term(step["when"], any_condition);
  if (!condition) return read_each_key();
  add(steps::when(*std::move(condition), block(read_each_key)));
}

Written StepReader::written(const Node& node) {
  return compilation.read_formula(node, name_.empty() ? node.key : name_ + '.' + node.key);
}

Written StepReader::written(std::string text) {
  Written made = compilation.read_formula(scalar_node(name_, std::move(text), where_));
  Source source = *made.source;
  source.is_made_up = true;
  made.source = std::make_shared<const Source>(std::move(source));
  return made;
}

std::optional<Term> StepReader::term(const Node* node, const Need& need) {
  return node != nullptr ? std::optional{Term{bind(written(*node), need)}} : std::nullopt;
}

std::size_t StepReader::declare(std::string name, Shape shape) {
  if (scope.locals.size() == battle::max_locals) {
    throw Refusal(
        fmt::format("these steps hold more names at one time than the limit of {}; move some to a procedure",
                    battle::max_locals - battle::action_locals),
        where_);
  }
  scope.locals.push_back({std::move(name), std::move(shape)});
  return scope.locals.size() - 1;
}

std::string StepReader::let(const Formula& value, std::string name) {
  if (name.empty()) name = fmt::format("unnamed{}", scope.locals.size());
  const std::size_t slot = declare(name, value.expr().shape);
  add(steps::let(slot, Term{value}, changes[slot] = std::make_shared<bool>()));
  return name;
}

void StepReader::set(const std::string& place, const Written& value, const Location& where) {
  const std::size_t last = place.rfind('.');
  if (last == std::string::npos) {
    const std::optional<std::size_t> slot = scope.slot_of(place);
    if (slot && changes.contains(*slot)) {
      *changes[*slot] = true;
      const Term term{bind(value, {scope.locals[*slot].shape, Stage::before_crit, true})};
      if (!value.source->is_made_up) show_working(place, term);
      return add(steps::let(*slot, term, changes[*slot]));
    }
    if (const auto part = slot ? std::nullopt : compilation.status_named(scope.condition + '.' + place))
      return set_status(*part, "self", value, where);
    const std::string hint = compilation.status_named(place) ? "; say whose, as in self." + place : "";
    return mistake(fmt::format("{} is no name that a step's 'let' has given, so it cannot be set{}",
                               in_quotes(place), hint),
                   where);
  }
  // A part of a condition has a dot of its own.
  for (const std::size_t dot : {last == 0 ? last : place.rfind('.', last - 1), last}) {
    const auto status =
        dot == std::string::npos ? std::nullopt : compilation.status_named(place.substr(dot + 1));
    if (status) return set_status(*status, place.substr(0, dot), value, where);
  }
  mistake(why_it_cannot_be_set(place.substr(last + 1), compilation), where);
}

void StepReader::set_status(std::size_t index, const std::string& owner, const Written& value,
                            const Location& where) {
  const StatusName& status = compilation.statuses[index];
  Binder binder{compilation, scope};
  Formula formula = binder.bind_new_value(status, value, Stage::before_crit);
  binder.add_root(formula.root);
  binder.finish();
  const Holder holder =
      owner == "fight" ? Holder::fight : (owner == "side" || owner == "enemy" ? Holder::side : Holder::unit);
  if (holder != status.holder) {
    constexpr std::array owners{"self.{0} or target.{0}", "side.{0} or enemy.{0}", "fight.{0}"};
    return mistake(
        "write " + fmt::format(fmt::runtime(owners.at(static_cast<std::size_t>(status.holder))), status.name),
        where);
  }
  if (holder == Holder::unit && owner != "self" && owner != "target") {
    return add(block([&] {
      const std::string held = let(formula);
      const Aiming unit{
          .named = Term{bind(compilation.read_formula(scalar_node(name_, owner, where)), {Kind::unit})}};
      add(steps::each_target(unit, block([&] { set_status(index, "target", written(held), where); })));
    }));
  }
  add(steps::set(index, owner == "target" || owner == "enemy" ? Whom::target : Whom::self, Term{formula}));
  // A condition that has no stacks left is gone.
  const auto condition = combat.conditions.find(status.name.substr(0, status.name.find('.')));
  if (condition == combat.conditions.end() || is_lowering) return;
  if (condition->second.stacking == Stacking::separate)
    return mistake("a condition whose stacks are separate changes only by being given or cleared", where);
  if (status.name.ends_with(".stacks"))
    add_if(fmt::format("{}.{} <= 0", owner, status.name),
           [&] { clear_condition(*this, condition->second, owner); });
}

}  // namespace battlecalc::reading
