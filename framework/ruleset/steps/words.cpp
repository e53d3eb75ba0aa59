#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

/// One step, with those that it holds.
struct Clause {
  std::string words;
  std::vector<Clause> parts{};
};

std::vector<Clause> clauses_of(const Node& steps);

std::string key_in_words(const Node& entry) { return with_spaces(printable(entry.key)); }

/// "power 3 and lasts 2", without the entry that is called `but`.
std::string entries_in_words(const Node& map, std::string_view but = {}) {
  std::vector<std::string> parts;
  for (const Node& part : map.children) {
    if (part.key != but) parts.push_back(key_in_words(part) + ' ' + value_in_words(part));
  }
  return list_in_words(parts, "and", parts.size());
}

/// `pattern` with the words for the value of `key`, or "" if the map has none.
std::string if_given(const Node& map, std::string_view key, std::string_view pattern,
                     std::string (*words)(const Node&) = value_in_words) {
  const Node* value = map.find(key);
  return value != nullptr ? fmt::format(fmt::runtime(pattern), words(*value)) : "";
}

std::string ranking_in_words(const Node& map) {
  return if_given(map, "least", " where {} is least") + if_given(map, "most", " where {} is most");
}

Clause clause_of_option(const Node& option) {
  const Node* steps = option.find("steps");
  if (steps == nullptr) return {key_in_words(option), clauses_of(option)};
  std::string words =
      key_in_words(option) + if_given(option, "for_each", ", for {}", items_in_words) +
      if_given(option, "when", ", if {}", claim_in_words) + if_given(option, "uses", "; uses: {}") +
      if_given(option, "per_round", "; in one round: {}") + if_given(option, "cooldown", "; cooldown: {}");
  if (const Node* habit = option.find("prefer")) {
    words += habit->is_map() ? "; by habit" + ranking_in_words(*habit) +
                                   if_given(*habit, "when", " if {}", claim_in_words)
                             : "; by habit if " + claim_in_words(*habit);
  }
  return {words, clauses_of(*steps)};
}

/// "add 1 to its fury", where that is what setting it comes to.
std::string setting_in_words(const Node& entry) {
  const std::string place = in_prose(entry.key);
  const std::string value = value_in_words(entry);
  const std::string rest = value.substr(std::min(value.size(), place.size() + 3));
  const auto has = [&](const char* part) { return rest.find(part) != std::string::npos; };
  if (!has(",") && !has(" is ") && value.starts_with(place + " + "))
    return fmt::format("add {} to {}", rest, place);
  if (!has(",") && !has(" is ") && !has(" + ") && !has(" - ") && value.starts_with(place + " - "))
    return fmt::format("take {} from {}", rest, place);
  return fmt::format("set {} to {}", place, value);
}

void add_clauses(const StepKind& kind, const Node& value, const Node& step, std::vector<Clause>& clauses) {
  if (kind.words.empty()) return;
  const auto filled = [&](const std::string& first, const std::string& second) {
    return on_one_line(fmt::format(fmt::runtime(kind.words), first, second));
  };
  if (std::ranges::count(kind.words, '{') == 2) {
    for (const Node& entry : value.children)
      clauses.push_back(
          {kind.key == "set" ? setting_in_words(entry) : filled(key_in_words(entry), value_in_words(entry))});
    return;
  }
  const bool has_a_gap = kind.words.find('{') != std::string_view::npos;
  const auto words = kind.value_words != nullptr ? kind.value_words : value_in_words;
  Clause clause{filled(has_a_gap ? words(value) : "", "")};
  constexpr std::string_view backwards = "back by -";
  if (const std::size_t at = clause.words.find(backwards);
      at != std::string::npos && value.text.find_first_of(" +-", 1) == std::string::npos)
    clause.words.replace(at, backwards.size(), "forward by ");
  if (kind.key == "at_once") clause.parts = clauses_of(value);
  if (kind.key == "choose")
    std::ranges::transform(value.children, std::back_inserter(clause.parts), clause_of_option);
  for (const std::string& key : kind.companions) {
    const Node* companion = step.find(key);
    if (companion == nullptr) continue;
    if (key == "else") {
      clauses.push_back(std::exchange(clause, {"otherwise", clauses_of(*companion)}));
    } else if (key == "then" || key == "do") {
      clause.parts = clauses_of(*companion);
    } else {
      clause.words += fmt::format(", {} {}", key_in_words(*companion), value_in_words(*companion));
    }
  }
  clauses.push_back(std::move(clause));
}

std::vector<Clause> clauses_of_step(const Node& step) {
  if (step.is_scalar()) return clauses_of_step({.kind = Node::Kind::map, .children = {{.key = step.text}}});
  std::vector<Clause> clauses;
  for (const Node& entry : step.children) {
    const auto kind = std::ranges::find(step_kinds(), fold_name(entry.key), &StepKind::key);
    if (kind != step_kinds().end()) add_clauses(*kind, entry, step, clauses);
    if (entry.key.find('.') != std::string::npos) clauses.push_back({setting_in_words(entry)});
  }
  const Node* when = step.find("when");
  if (when == nullptr || clauses.empty()) return clauses;
  return {{"if " + claim_in_words(*when), std::move(clauses)}};
}

std::vector<Clause> clauses_of(const Node& steps) {
  std::vector<Clause> clauses;
  for (const Node& step : one_or_more(steps))
    std::ranges::move(clauses_of_step(step), std::back_inserter(clauses));
  return clauses;
}

std::string joined(std::span<const Clause> clauses) {
  std::vector<std::string> each;
  for (const auto& [words, parts] : clauses) {
    each.push_back(parts.empty() ? words
                                 : fmt::format(fmt::runtime(parts.size() > 1 ? "{}: ({})" : "{}: {}"), words,
                                               joined(parts)));
  }
  return each.empty() ? "do nothing" : fmt::format("{}", fmt::join(each, "; "));
}

void add_lines(std::span<const Clause> clauses, const std::string& outer, std::string& text) {
  for (const Clause& clause : clauses) {
    const std::string number = fmt::format("{}{}.", outer, &clause - clauses.data() + 1);
    const bool is_short = clause.parts.empty() || (clause.parts.size() == 1 && clause.parts[0].parts.empty());
    text += fmt::format("\n{} {}", number,
                        capitalised(is_short ? joined({&clause, 1}) + '.' : clause.words + ':'));
    if (!is_short) add_lines(clause.parts, number, text);
  }
}

}  // namespace

std::string value_in_words(const Node& value) {
  if (value.is_map()) return entries_in_words(value);
  if (!value.is_list()) return value.is_null() ? "" : in_prose(value.text);
  std::vector<std::string> items;
  std::ranges::transform(value.children, std::back_inserter(items), value_in_words);
  return items.empty() ? "nothing" : list_in_words(items, "and", items.size());
}

std::string claim_in_words(const Node& condition) { return condition_in_prose(condition.text); }

std::string units_in_words(const Node& units) {
  if (!units.is_map()) return value_in_words(units);
  const auto has = [&](const char* key) { return units.find(key) != nullptr; };
  std::string words = has("least") || has("most") || has("pick") || has("prefer") ? "one" : "each";
  if (has("count")) words = value_in_words(*units.find("count"));
  words += has("side") ? if_given(units, "side", " of {}") : " of the enemies";
  words += if_given(units, "where", " for which {}", claim_in_words) + ranking_in_words(units) +
           if_given(units, "pick", " (pick: {})");
  if (const Node* habit = units.find("prefer"))
    words += habit->is_map() ? ", by habit" + ranking_in_words(*habit)
                             : if_given(units, "prefer", ", by habit the {}");
  return words;
}

std::string items_in_words(const Node& each) {
  if (!names_an_item(each)) return units_in_words(each) + ", as the target";
  return fmt::format("each {} of {}", key_in_words(each.children[0]), value_in_words(each.children[0]));
}

std::string conditions_in_words(const Node& conditions) {
  std::vector<std::string> each;
  for (const Node& item : one_or_more(conditions)) {
    const std::string name = with_spaces(printable(item.text));
    if (!item.is_map())
      each.push_back(name == "all" || name == "this" ? name + (name == "all" ? " conditions" : " condition")
                                                     : name);
    for (const Node& entry : item.children)
      each.push_back(key_in_words(entry) + (entry.is_null() ? "" : " (" + value_in_words(entry) + ')'));
  }
  return list_in_words(each, "and", each.size());
}

std::string draw_in_words(const Node& draw) {
  return (draw.find("count") != nullptr ? if_given(draw, "count", "{}") : "one") +
         if_given(draw, "from", " from {}") + if_given(draw, "into", " into {}") +
         if_given(draw, "name", ", and call it {}") + if_given(draw, "refill", ", refilling from {}");
}

std::string newcomer_in_words(const Node& summoned) {
  if (!summoned.is_map())
    return fold_name(summoned.text) == "self" ? "a copy of itself" : value_in_words(summoned);
  const Node* name = summoned.find("name");
  const std::string stats = entries_in_words(summoned, "name");
  return (name != nullptr ? on_one_line(name->text) : "a unit") + (stats.empty() ? "" : " with " + stats);
}

std::string steps_in_words(const Node& steps) { return joined(clauses_of(steps)); }

std::string outline_of(const Node& steps) {
  std::string text;
  add_lines(clauses_of(steps), "", text);
  return text.empty() ? "\nIt does nothing." : text;
}

}  // namespace battlecalc::reading
