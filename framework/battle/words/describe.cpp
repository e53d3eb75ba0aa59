#include "framework/battle/words/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace battlecalc::battle {

namespace {

std::string group_in_words(const Aiming& aiming) {
  if (aiming.named) return aiming.named->words();
  if (aiming.group == Group{Group::standing | Group::fallen}) return "the allies, standing or not";
  for (std::string name : formula::group_names()) {
    if (formula::group_named(name) != aiming.group) continue;
    std::ranges::replace(name, '_', ' ');
    return name == "everyone" ? name : "the " + name;
  }
  return "several groups";
}

std::string occasion_of(std::string_view event) {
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
  if (const std::size_t dot = event.find('.'); dot != std::string_view::npos)
    return fmt::format("When it {} {}", event.ends_with("gained") ? "gains" : "loses", event.substr(0, dot));
  const auto index = static_cast<std::size_t>(std::ranges::find(event_names, event) - event_names.begin());
  return index < occasions.size() ? std::string{occasions.at(index)} : fmt::format("On the event {}", event);
}

}  // namespace

std::string describe(const Aiming& aiming) {
  if (!aiming.words.empty()) return aiming.words;
  if (aiming.is_at_self()) return "It is aimed at the unit itself.";
  std::string words = fmt::format("It is aimed at {} of {}", aiming.count ? aiming.count->words() : "one",
                                  group_in_words(aiming));
  if (aiming.where) words += " for which " + aiming.where->words();
  if (aiming.rank)
    words += (aiming.rank->is_least ? ", with the least " : ", with the most ") + aiming.rank->term.words();
  if (const std::optional<Ranking>& habit = aiming.preferred_rank)
    words +=
        (habit->is_least ? ", by habit with the least " : ", by habit with the most ") + habit->term.words();
  if (const std::optional<Pick> pick = aiming.pick ? aiming.pick : aiming.preferred_pick)
    words += pick == Pick::random ? ", at random" : fmt::format(", the {}", name_of(*pick));
  return words + '.';
}

std::string describe(const ActionRules& action) {
  std::string words = occasion_of(action.event);
  if (action.every) words += ' ' + action.every->words() + " seconds";
  if (action.for_each) words += fmt::format(", for each {} of {}", action.item, action.for_each->words());
  if (action.when) words += ", if " + action.when->words();
  if (action.is_optional) words += ", as a choice";
  if (action.prefer) words += "; by habit if " + action.prefer->words();
  if (action.worth)
    words += fmt::format("; by habit with the {} {}", action.worth->is_least ? "least" : "most",
                         action.worth->term.words());
  if (action.while_fallen) words += "; also while fallen";
  if (action.uses) words += "; uses: " + action.uses->words();
  if (action.per_round) words += "; in one round: " + action.per_round->words();
  if (action.cooldown) words += "; cooldown: " + action.cooldown->words();
  if (action.shared_by != Holder::unit)
    words += action.shared_by == Holder::side ? ", for the whole side" : ", for both sides";
  if (action.strikes) words += "; strikes: " + action.strikes->words();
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
    lines.push_back({"Strikes", "An attack has " + rules.attack.strikes->words() + " strikes."});
  if (!rules.attack.outline.empty()) lines.push_back({"Attack", "The plain attack:" + rules.attack.outline});
  lines.insert(lines.end(), rules.notes.begin(), rules.notes.end());
  for (const ActionRules& action : rules.actions) {
    if (!action.is_quiet) lines.push_back({action.name, describe(action)});
  }
  lines.insert(lines.end(), rules.glossary.begin(), rules.glossary.end());
  return lines;
}

}  // namespace battlecalc::battle
