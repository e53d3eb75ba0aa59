#include "framework/config/scenario/stat_path.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "framework/config/keys.hpp"
#include "framework/config/scenario/entries.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/config/scenario/status.hpp"
#include "framework/config/scenario/written.hpp"
#include "framework/document/errors.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/reading/origin.hpp"

namespace battlecalc {
namespace {

using Kind = StatPath::Kind;

std::span<const Field> let_fields_of(const WrittenScenario& written) {
  return written.let_fields ? std::span(*written.let_fields) : std::span<const Field>{};
}

/// The entry's name as a path has it, if that picks it and nothing else.
std::string name_in_path(const std::vector<Unit>& entries, std::size_t entry) {
  const std::string name = fold_name(entries[entry].name);
  const bool fits = !parse_number(name) && name.find_first_of(".=") == std::string::npos &&
                    NameIndex(entries).matches(name) == std::vector{entry};
  return fits ? name : "";
}

/// What to call an entry, such that no other of the fight is called the same.
std::string entry_in_words(const Schema& schema, const Scenario& scenario, Side side, std::size_t entry) {
  const std::vector<Unit>& entries = scenario.sides[side];
  const std::vector<Unit>& enemies = scenario.sides[opponent(side)];
  const std::string& name = entries.at(entry).name;
  std::string who = entries.size() == 1 ? side_names(schema, scenario)[side] : name;
  if (who.empty()) return fmt::format("{} {}", schema.sides[side].name, entry + 1);
  const bool is_shared = who == name && std::ranges::count(enemies, name, &Unit::name) > 0;
  if (std::ranges::count(entries, name, &Unit::name) > 1)
    who += fmt::format(" {}", std::ranges::count(std::span{entries}.first(entry + 1), name, &Unit::name));
  return is_shared ? fmt::format("{}'s {}", schema.sides[side].name, who) : who;
}

/// `by_name` keeps an entry under its name.
StatPath entry_value(const Ruleset& ruleset, const Scenario& scenario, StatPath path, bool by_name) {
  const Side side = *path.side;
  const std::vector<Unit>& entries = scenario.sides[side];
  const std::string name = by_name ? name_in_path(entries, path.unit) : "";
  const std::string owner = name.empty() ? entry_path(ruleset.schema, side, path.unit, entries.size())
                                         : fmt::format("{}.{}", name_of(side), name);
  path.text = owner + (path.kind == Kind::status ? ".status." : ".") + path.field->name;

  path.label = entry_in_words(ruleset.schema, scenario, side, path.unit) +
               (path.kind == Kind::status ? " starting " : " ") + with_spaces(path.field->name);
  return path;
}

StatPath shared_value(Kind kind, const Field& field) {
  return {.kind = kind,
          .field = &field,
          .text = (kind == Kind::let ? "let." : "rules.") + field.name,
          .label = capitalised(with_spaces(field.name))};
}

StatPath tactics_of(Side side) {
  return {.kind = Kind::tactics,
          .field = &tactics_field(),
          .side = side,
          .text = fmt::format("tactics.{}", name_of(side)),
          .label = capitalised(fmt::format("{} tactics", name_of(side)))};
}

/// What an entry has beside its stats.
std::vector<StatPath> entry_keys(const Ruleset& ruleset) {
  std::vector<StatPath> keys;
  if (const Field* count = count_field(ruleset)) keys.push_back({.kind = Kind::count, .field = count});
  if (const Field* gear = gear_field(ruleset.schema)) keys.push_back({.kind = Kind::gear, .field = gear});
  return keys;
}

StatPath resolve_entry_path(const Ruleset& ruleset, const Scenario& scenario, const PathParts& parts) {
  StatMap map{.schema = ruleset.schema};
  StatPath path{.field = find_field(ruleset.schema.stats, parts.key)};
  for (const StatPath& key : entry_keys(ruleset)) {
    map.other_keys.push_back(key.field->name);
    if (fold_name(parts.key) == key.field->name) path = key;
  }
  if (const std::vector<std::string> steps = steps_in(parts.key); steps.size() > 1)
    path = {.kind = Kind::status, .field = &find_status(ruleset.schema, steps[1])};
  if (!path.field && fold_name(parts.key) == "status" && status_field(ruleset.schema))
    throw BadInput(fmt::format("say which status, as in {}.status.{}", parts.head,
                               ruleset.schema.statuses.front().name));
  if (!path.field) throw BadInput(unknown_field(map, parts.key));
  path.side = parts.side();
  path.unit = parts.pick(NameIndex(scenario.sides[*path.side]));
  return entry_value(ruleset, scenario, path, !parts.unit.empty() && !parse_number(parts.unit));
}

/// `path` made to point at a part of its list or record.
StatPath part_at(StatPath path, std::span<const std::string> steps, const WrittenScenario& written) {
  if (steps.empty()) return path;
  const auto is_its_formula = [&](const WrittenScenario::Formula& formula) {
    return path.is_same_as(formula.path);
  };
  if (std::ranges::any_of(written.formulas, is_its_formula)) throw BadInput(holds_formulas(*path.field));
  path.part = find_part(*path.field, path.find(written).value_or(Value{}), steps);
  path.holder = std::exchange(path.field, path.part.field);
  path.text += path.part.text;
  std::string words = with_spaces(path.part.text);
  std::ranges::replace(words, '.', ' ');
  path.label += words;
  return path;
}

StatPath whole_of(const StatPath& path) { return {path.kind, &path.whole(), path.side, path.unit}; }

}  // namespace

std::optional<Value> StatPath::find(const WrittenScenario& written) const {
  if (holder) {
    const Value all = whole_of(*this).find(written).value_or(Value{});
    const Value* value = part.find(all);
    return value ? std::optional(*value) : std::nullopt;
  }
  const auto in = [&](const Stats& stats) {
    const Value* value = stats.find(field->name);
    return value ? std::optional(*value) : std::nullopt;
  };
  if (kind == Kind::let) return in(written.lets);
  if (kind == Kind::rule) return in(written.scenario.rules);
  if (kind == Kind::tactics) return tactics_in(written.scenario, *side);
  const Unit& entry = written.scenario.sides[*side].at(unit);
  if (kind == Kind::count) return entry.count;
  if (kind == Kind::stat) return in(entry.stats);
  if (kind == Kind::status) return in(entry.status);
  for (const WrittenScenario::Outfit& outfit : written.outfits) {
    if (outfit.side == side && outfit.entry == unit) return written.items->text_of(outfit.gear);
  }
  return "none";
}

std::optional<Value> StatPath::in_force(const Ruleset& ruleset, const WrittenScenario& written) const {
  std::optional<Value> value = find(written);
  if (value || kind != Kind::stat || holder || !ruleset.origin || !ruleset.origin->default_of) return value;
  return ruleset.origin->default_of(written.scenario.sides[*side].at(unit), field->name);
}

void StatPath::set(WrittenScenario& written, Value value) const {
  // A range gives numbers, which are dice too.
  if (field->type == Type::dice && value.text.empty()) value = write_value(*field, value);
  if (holder) {
    const StatPath all = whole_of(*this);
    return all.set(written, part.changed(*holder, all.find(written).value_or(Value{}), std::move(value)));
  }
  std::erase_if(written.formulas,
                [&](const WrittenScenario::Formula& formula) { return is_same_as(formula.path); });
  Scenario& scenario = written.scenario;
  switch (kind) {
    case Kind::stat:
      return scenario.sides[*side].at(unit).stats.set(field->name, std::move(value));
    case Kind::status:
      return scenario.sides[*side].at(unit).status.set(field->name, std::move(value));
    case Kind::count:
      scenario.sides[*side].at(unit).count = static_cast<int>(value.number);
      return;
    case Kind::gear:
      if (!written.items) written.items = std::make_shared<const Items>();
      gear_of(written, *side, unit) = written.items->read_gear(value.text);
      return;
    case Kind::rule:
      return scenario.rules.set(field->name, std::move(value));
    case Kind::tactics:
      return set_tactics(scenario, *side, value);
    case Kind::let:
      return written.lets.set(field->name, std::move(value));
  }
}

StatPath resolve_path(const Ruleset& ruleset, const WrittenScenario& written, std::string_view path) {
  const Schema& schema = ruleset.schema;
  PathParts parts = PathParts(path).within(schema);
  if (const std::vector<std::string> steps = steps_in(parts.key); steps.size() > 1) {
    const bool is_status = parts.side() && status_field(schema) && fold_name(steps[0]) == "status";
    if (!is_status) parts.key = steps[0];
    return part_at(parts.side() ? resolve_entry_path(ruleset, written.scenario, parts)
                                : shared_value(Kind::rule, *find_field(schema.rules, parts.key)),
                   std::span(steps).subspan(is_status ? 2 : 1), written);
  }
  if (const Field* let = parts.key.empty() ? find_field(let_fields_of(written), path) : nullptr)
    throw BadInput(fmt::format("unknown path {}; did you mean 'let.{}'?", in_quotes(path), let->name));
  if (parts.key.empty()) throw BadInput(unknown_path(schema, path));
  if (parts.side()) return resolve_entry_path(ruleset, written.scenario, parts);
  if (parts.unit.empty() && parts.head == "rules") {
    if (const Field* rule = find_field(schema.rules, parts.key)) return shared_value(Kind::rule, *rule);
    throw BadInput(unknown_field({.schema = schema, .rules = true}, parts.key));
  }
  if (parts.unit.empty() && parts.head == "let") {
    if (const Field* let = find_field(let_fields_of(written), parts.key))
      return shared_value(Kind::let, *let);
    throw BadInput(unknown_let(parts.key, field_names(let_fields_of(written))));
  }
  const std::optional<Side> side = PathParts(parts.key).side();
  if (!parts.unit.empty() || parts.head != "tactics" || !side) throw BadInput(unknown_path(schema, path));
  if (!fights_battles(ruleset)) throw BadInput(no_battles(schema, "tactics"));
  return tactics_of(*side);
}

std::vector<StatPath> all_paths(const Ruleset& ruleset, const WrittenScenario& written) {
  std::vector<StatPath> paths;
  for (const Field& let : let_fields_of(written)) paths.push_back(shared_value(Kind::let, let));
  std::vector<StatPath> keys = entry_keys(ruleset);
  for (const Field& stat : ruleset.schema.stats) keys.push_back({.field = &stat});
  for (const Field& status :
       status_field(ruleset.schema) ? std::span(ruleset.schema.statuses) : std::span<const Field>{})
    keys.push_back({.kind = Kind::status, .field = &status});
  for (const Side side : both_sides) {
    const std::size_t entries = written.scenario.sides[side].size();
    for (std::size_t entry = 0; entry < entries; ++entry) {
      for (StatPath path : keys) {
        path.side = side;
        path.unit = entry;
        paths.push_back(entry_value(ruleset, written.scenario, std::move(path), entries > 1));
      }
    }
  }
  if (fights_battles(ruleset))
    paths.insert(paths.end(), {tactics_of(Side::attacker), tactics_of(Side::defender)});
  for (const Field& rule : ruleset.schema.rules) paths.push_back(shared_value(Kind::rule, rule));
  return paths;
}

std::string unknown_let(std::string_view name, std::span<const std::string> known) {
  if (known.empty()) return fmt::format("the scenario has no 'let' to find {} in", in_quotes(name));
  return fmt::format("the scenario's 'let' has no {}{}", in_quotes(name), suggest(name, known));
}

PathParts::PathParts(std::string_view path) : head(fold_name(path.substr(0, path.find('.')))) {
  const std::size_t first = path.find('.');
  const std::size_t last = path.rfind('.');
  if (first == std::string_view::npos) return;
  if (last > first) unit = trim(path.substr(first + 1, last - first - 1));
  key = trim(path.substr(last + 1));
  if (key.empty() || (last > first && unit.empty()))
    throw BadInput(fmt::format("the path {} needs a name after each dot", in_quotes(path)));
}

PathParts PathParts::within(const Schema& schema) const {
  PathParts parts = *this;
  if (unit.empty() || (!side() && head != "rules")) return parts;
  const std::vector<std::string> steps = steps_in(unit);
  const auto holds_more = [&](const std::string& step) {
    const Field* field = find_field(side() ? schema.stats : schema.rules, step);
    return field ? is_nested(*field) : side() && status_field(schema) && fold_name(step) == "status";
  };
  const auto holder = std::ranges::find_if(steps, holds_more);
  if (holder == steps.end() || (!side() && holder != steps.begin())) return parts;
  parts.unit = fmt::format("{}", fmt::join(steps.begin(), holder, "."));
  parts.key = fmt::format("{}.{}", fmt::join(holder, steps.end(), "."), key);
  return parts;
}

std::optional<Side> PathParts::side() const {
  for (const Side side : both_sides) {
    if (head == name_of(side)) return side;
  }
  return std::nullopt;
}

std::size_t PathParts::pick(const NameIndex& units) const {
  if (unit.empty()) {
    if (units.size() <= 1) return 0;
    throw BadInput(
        fmt::format("the {0} has {1} units; say which, as in {0}.1.{2}", head, units.size(), printable(key)));
  }
  const std::optional<double> place = parse_number(unit);
  if (!place) {
    const std::string name = units.singular(unit);
    const std::vector<std::size_t> found = units.candidates(name);
    if (found.size() < 2) return units.find(name, "unit");
    throw BadInput(fmt::format(
        "{0} could be more than one of the {1}'s units; say which, as in {1}.{2}.{4} or {1}.{3}.{4}",
        in_quotes(unit), head, found[0] + 1, found[1] + 1, printable(key)));
  }
  if (*place < 1 || *place > static_cast<double>(units.size()) || *place != std::floor(*place)) {
    throw BadInput(
        fmt::format("the {} has no unit {}; its units are numbered from 1 to {}", head, unit, units.size()));
  }
  return static_cast<std::size_t>(*place) - 1;
}

std::string unknown_path(const Schema& schema, std::string_view path) {
  std::vector<std::string> known;
  for (const Side side : both_sides) {
    for (const Field& field : schema.stats) known.push_back(fmt::format("{}.{}", name_of(side), field.name));
    known.push_back(fmt::format("tactics.{}", name_of(side)));
  }
  for (const Field& field : schema.rules) known.push_back("rules." + field.name);
  std::string hint = did_you_mean(path, known);
  if (const Field* rule = find_field(schema.rules, path))
    hint = fmt::format("; did you mean 'rules.{}'?", rule->name);
  if (const Field* stat = find_field(schema.stats, path)) {
    hint = fmt::format("; did you mean 'attacker.{0}' or 'defender.{0}'?", stat->name);
  }
  if (hint.empty()) hint = "; expected attacker.STAT, defender.STAT or rules.RULE";
  return "unknown path " + in_quotes(path) + hint;
}

}  // namespace battlecalc
