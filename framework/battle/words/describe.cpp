#include "framework/battle/words/describe.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

namespace battlecalc::battle {

namespace {

std::string said(const Term& term) { return formula::in_prose(term.words()); }
std::string claimed(const Term& term) { return formula::condition_in_prose(term.words()); }

std::string ranked(const Ranking& ranking) {
  return fmt::format(" where {} is {}", said(ranking.term), ranking.is_least ? "least" : "most");
}

std::string group_in_words(const Aiming& aiming) {
  if (aiming.named) return said(*aiming.named);
  if (aiming.group == Group{Group::standing | Group::fallen}) return "the allies, standing or not";
  for (const std::string& name : formula::group_names()) {
    if (formula::group_named(name) == aiming.group) return formula::in_prose(name);
  }
  return "several groups";
}

}  // namespace

std::string occasion_of(const ActionRules& action) {
  const std::string_view event = action.event;
  // In the order of `event_names`.
  constexpr std::array<std::string_view, event_names.size()> occasions{
      "As the fight starts",    "As each round starts",
      "As each round ends",     "As its turn starts",
      "As its turn ends",       "When it is attacked",
      "When it is struck",      "When it is missed",
      "When it falls",          "Every",
      "Between two waves",      "Before it takes damage",
      "When it takes damage",   "When an ally falls",
      "When an enemy falls",    "As an ally's turn starts",
      "As an ally's turn ends", "As an enemy's turn starts",
      "As an enemy's turn ends"};
  if (event.empty()) return "On its turn";
  if (action.every) return "Every " + said(*action.every) + " seconds";
  if (const std::size_t dot = event.find('.'); dot != std::string_view::npos)
    return fmt::format("When it {} {}", event.ends_with("gained") ? "gains" : "loses",
                       with_spaces(event.substr(0, dot)));
  const auto index = static_cast<std::size_t>(std::ranges::find(event_names, event) - event_names.begin());
  return index < occasions.size() ? std::string{occasions.at(index)} : "On the event " + with_spaces(event);
}

std::string describe(const Aiming& aiming) {
  if (!aiming.words.empty()) return aiming.words;
  if (aiming.is_at_self()) return "It is aimed at the unit itself.";
  std::string words = fmt::format("It is aimed at {} of {}", aiming.count ? said(*aiming.count) : "one",
                                  group_in_words(aiming));
  if (aiming.where) words += " for which " + claimed(*aiming.where);
  if (aiming.rank) words += ',' + ranked(*aiming.rank);
  if (aiming.preferred_rank) words += ", by habit" + ranked(*aiming.preferred_rank);
  if (const std::optional<Pick> pick = aiming.pick ? aiming.pick : aiming.preferred_pick)
    words += pick == Pick::random ? ", at random" : fmt::format(", the {}", name_of(*pick));
  return words + '.';
}

std::string describe(const ActionRules& action, const Rules& rules) {
  if (const auto own = rules.own_words.find(action.name); own != rules.own_words.end()) return own->second;
  std::string words = occasion_of(action);
  if (action.for_each)
    words += fmt::format(", for each {} of {}", with_spaces(action.item), said(*action.for_each));
  if (action.when) words += ", if " + claimed(*action.when);
  if (action.is_optional) words += ", as a choice";
  if (action.prefer)
    words +=
        action.prefer->words() == "false" ? "; never by habit" : "; by habit if " + claimed(*action.prefer);
  if (action.worth) words += "; by habit" + ranked(*action.worth);
  if (action.while_fallen) words += "; also while fallen";
  if (action.uses) words += "; uses: " + said(*action.uses);
  if (action.per_round) words += "; in one round: " + said(*action.per_round);
  if (action.cooldown) words += "; cooldown: " + said(*action.cooldown);
  if (action.shared_by != Holder::unit)
    words += action.shared_by == Holder::side ? ", for the whole side" : ", for both sides";
  if (action.strikes) words += "; strikes: " + said(*action.strikes);
  words += '.';
  if (action.target) words += ' ' + describe(*action.target);
  return action.words.empty() ? words + action.outline : words + ' ' + action.words;
}

std::vector<Working> describe(const Rules& rules) {
  const BlowRules& blow = *rules.attack.blow;
  std::vector<Working> lines{{"Hit", blow.hit.words},
                             {"Crit", blow.crit.words},
                             {"Damage", blow.damage.words},
                             {"Schedule", rules.turns.words}};
  const Aiming& target = *rules.attack.target;
  if (target.group != formula::enemies || target.where || target.rank || target.pick ||
      target.preferred_pick || target.count)
    lines.push_back({"Target", describe(target)});
  if (rules.attack.strikes)
    lines.push_back({"Strikes", "The strikes in an attack: " + said(*rules.attack.strikes) + '.'});
  if (!rules.attack.outline.empty()) lines.push_back({"Attack", "The plain attack:" + rules.attack.outline});
  lines.insert(lines.end(), rules.notes.begin(), rules.notes.end());
  for (const ActionRules& action : rules.actions) {
    if (!action.is_quiet && !action.is_of_a_condition)
      lines.push_back({action.name, describe(action, rules)});
  }
  lines.insert(lines.end(), rules.glossary.begin(), rules.glossary.end());

  std::vector<Working> told;
  for (auto& [label, text] : lines) {
    const auto own = rules.own_words.find(fold_name(label));
    Working line{capitalised(with_spaces(label)), own != rules.own_words.end() ? own->second : text};
    // An action and a condition may share a name.
    if (!line.text.empty() && std::ranges::count(told, line) == 0) told.push_back(std::move(line));
  }
  return told;
}

}  // namespace battlecalc::battle
