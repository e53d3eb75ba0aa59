// What `describe` says of the parts of a file that are no action, and the file's own words for any part.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/ruleset/reading/mentions.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {
namespace {

/// The names that the parts use which are told by their formulas.
Mentions names_to_explain(const Combat& combat) {
  const Section& file = combat.file;
  const auto& own_words = combat.rules.own_words;
  Mentions mentions;
  for (const char* key : {"let", "procedures"}) mentions.define(file[key]);
  for (const auto& [name, words] : own_words) mentions.close(name);
  for (const char* key : {"schedule", "target", "strikes", "bench", "bystander", "steps"}) {
    if (file[key] != nullptr && !own_words.contains(key == std::string_view{"steps"} ? "attack" : key))
      mentions.search(*file[key]);
  }
  for (const char* key : {"actions", "triggers", "conditions"}) {
    for (const Node& entry : combat.compilation.entries(file[key])) {
      const std::string name = fold_name(entry.key);
      const auto is_told = [&](const ActionRules& action) { return action.name == name && !action.is_quiet; };
      if (own_words.contains(name) ||
          (key != std::string_view{"conditions"} && std::ranges::none_of(combat.rules.actions, is_told)))
        continue;
      // The words for a blow have its names in them.
      for (const Node& part : entry.children) {
        if (part.key != "hit" && part.key != "crit" && part.key != "damage") mentions.search(part);
      }
    }
  }
  return mentions;
}

std::string parameters_in_words(const Node& entry, Compilation& compilation) {
  std::vector<std::string> parameters = read_signature(entry, compilation).second;
  for (std::string& parameter : parameters) parameter = with_spaces(parameter);
  return parameters.empty() ? "" : ", given " + list_in_words(parameters, "and", parameters.size());
}

}  // namespace

void read_own_words(Combat& combat) {
  Compilation& compilation = combat.compilation;
  const Node* words = combat.file["words"];
  if (compilation.entries(words).empty()) return;
  std::vector<std::string> keys{"hit",    "crit",    "damage", "schedule",
                                "target", "strikes", "bench",  "bystander"};
  for (const ActionRules& inherited : combat.rules.actions) keys.push_back(inherited.name);
  for (const char* key : {"actions", "triggers", "conditions", "procedures", "let"}) {
    if (const Node* map = combat.file[key])
      std::ranges::transform(map->children, std::back_inserter(keys), name_in);
  }
  const Section section{*words, "'words'", keys, compilation};
  auto& own_words = combat.rules.own_words;
  for (const std::string& key : keys) {
    if (const Node* text = section[key]) own_words[key] = text->is_null() ? "" : compilation.read_text(*text);
  }
  // Those for the damage stand for the attack's steps too.
  if (own_words.contains("damage")) own_words.emplace("attack", "");
}

void describe_the_rest(Combat& combat) {
  const Section& file = combat.file;
  Compilation& compilation = combat.compilation;
  battle::Rules& rules = combat.rules;
  if (compilation.problems.size() > 0) return;
  if (rules.bench)
    rules.notes.push_back(
        {"Bench", "A unit starts there if " + condition_in_prose(rules.bench->words()) + '.'});
  if (rules.bystander)
    rules.notes.push_back({"Bystander", "A unit acts, but neither stands nor is struck, if " +
                                            condition_in_prose(rules.bystander->words()) + '.'});
  for (const auto& [key, label, lead] :
       {std::tuple{"start", "Start", "As the fight starts:"}, {"round", "Round", "In each round:"}}) {
    const Node* steps = file["schedule"] != nullptr ? file["schedule"]->find(key) : nullptr;
    if (steps != nullptr && !rules.own_words.contains("schedule"))
      rules.notes.push_back({label, lead + outline_of(*steps)});
  }
  const Mentions mentions = names_to_explain(combat);
  for (const Node& entry : compilation.entries(file["procedures"])) {
    if (mentions.has(name_in(entry)))
      rules.glossary.push_back(
          {name_in(entry),
           fmt::format("A procedure{}.{}", parameters_in_words(entry, compilation), outline_of(entry))});
  }
  for (const Node& entry : compilation.entries(file["let"])) {
    if (mentions.has(name_in(entry)))
      rules.glossary.push_back(
          {name_in(entry),
           fmt::format("It means{}: {}.", parameters_in_words(entry, compilation), value_in_words(entry))});
  }
}

}  // namespace battlecalc::reading
