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
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

namespace {

/// One step, with those that it holds.
struct Clause {
  std::string words;
  std::vector<Clause> parts{};
};

std::vector<Clause> clauses_of(const Node& steps);

std::string key_in_words(const Node& entry) {
  std::string key = printable(entry.key);
  std::ranges::replace(key, '_', ' ');
  return key;
}

Clause clause_of_option(const Node& option) {
  const Node* steps = option.find("steps");
  if (steps == nullptr) return {key_in_words(option), clauses_of(option)};
  std::string words = key_in_words(option);
  for (const Node& part : option.children) {
    if (&part != steps && fold_name(part.key) != "verb" && fold_name(part.key) != "quiet")
      words += fmt::format("; {} {}", key_in_words(part), value_in_words(part));
  }
  return {words, clauses_of(*steps)};
}

void add_clauses(const StepKind& kind, const Node& value, const Node& step, std::vector<Clause>& clauses) {
  if (kind.words.empty()) return;
  const auto filled = [&](const std::string& first, const std::string& second) {
    return on_one_line(fmt::format(fmt::runtime(kind.words), first, second));
  };
  if (std::ranges::count(kind.words, '{') == 2) {
    for (const Node& entry : value.children) clauses.push_back({filled(entry.key, value_in_words(entry))});
    return;
  }
  Clause clause{filled(value_in_words(value), "")};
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
    if (entry.key.find('.') != std::string::npos)
      clauses.push_back({fmt::format("set {} to {}", printable(entry.key), value_in_words(entry))});
  }
  const Node* when = step.find("when");
  if (when == nullptr || clauses.empty()) return clauses;
  return {{"if " + value_in_words(*when), std::move(clauses)}};
}

std::vector<Clause> clauses_of(const Node& steps) {
  std::vector<Clause> clauses;
  for (const Node& step : steps.is_list() ? std::span{steps.children} : std::span{&steps, 1})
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
  if (value.children.empty()) return value.is_list() ? "[]" : on_one_line(value.text);
  std::vector<std::string> parts;
  for (const Node& part : value.children)
    parts.push_back(value.is_map() ? key_in_words(part) + ": " + value_in_words(part) : value_in_words(part));
  return fmt::format(fmt::runtime(value.is_map() ? "({})" : "[{}]"), fmt::join(parts, ", "));
}

std::string steps_in_words(const Node& steps) { return joined(clauses_of(steps)); }

std::string outline_of(const Node& steps) {
  std::string text;
  add_lines(clauses_of(steps), "", text);
  return text.empty() ? "\nIt does nothing." : text;
}

}  // namespace battlecalc::reading
