#include <algorithm>
#include <memory>

#include "framework/config/keys.hpp"
#include "framework/config/upgrade/names.hpp"
#include "framework/config/upgrade/own_keys.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc::upgrade {
namespace {

const std::vector<std::string>& first_scenario_keys() {
  static const std::vector<std::string> keys{"ruleset", "attacker",   "defender", "rules",
                                             "roster",  "simulation", "name",     "version"};
  return keys;
}

/// Metrics are looked up only when a fight is checked, so reading alone would not show `expect` up.
void take_out_own_expect(Node& document, const Ruleset& ruleset) {
  const Node* expect = document.find("expect");
  if (!expect || !holds_used_anchor(document, *expect)) return;
  const std::vector<MetricInfo> metrics = all_metrics(ruleset);
  const auto is_a_metric = [&](const Node& entry) {
    const std::string name = fold_name(entry.key);
    return detail::is_a_percentile(name, metrics) || std::ranges::count(metrics, name, &MetricInfo::name) > 0;
  };
  if (std::ranges::none_of(expect->children, is_a_metric))
    document.children.erase(document.children.begin() + (expect - document.children.data()));
}

bool is_written_as_a_duel(const Outline& outline) {
  return !outline.document.find("waves") && std::ranges::all_of(both_sides, [&](Side side) {
    const Node* given =
        outline.typed[side].is_null() ? outline.document.find(name_of(side)) : &outline.typed[side];
    if (!given) return true;
    const std::string& text = given->text;
    return (!given->is_list() || given->children.size() < 2) && !given->find("count") &&
           text.find(',') == std::string::npos && (text.empty() || !is_digit(text.front()));
  });
}

void spell_out_names(Outline& outline, const Known& known) {
  OldNames names{known.ruleset.schema, known.roster, count_field(known.ruleset) != nullptr, &known.items};
  if (known.ruleset.history) names.released = known.ruleset.history->released;
  // The games in YAML had no units of their own while they had only duels.
  if (known.own_roster && known.ruleset.origin && is_written_as_a_duel(outline))
    names.first = NameIndex(known.own_roster->units);
  for (Node& entry : outline.document.children) {
    const std::string key = fold_name(entry.key);
    if (key == "attacker" || key == "defender") names.spell_out_side(entry);
    if (key != "waves" || !entry.is_list()) continue;
    for (Node& wave : entry.children) names.spell_out_side(wave);
  }
  for (const Side side : both_sides) names.spell_out_side(outline.typed[side]);
  for (Override& change : outline.overrides) {
    if (!change.parts.side()) continue;
    change.parts.key.empty() ? names.spell_out_side(change.value) : names.spell_out_key(change.value);
  }
}

void add_old_rules(Node& document, const Node& old_rules) {
  Node& rules = child_of(document, "rules");
  for (const Node& rule : old_rules.children) {
    if (rules.is_null()) rules.kind = Node::Kind::map;
    if (rules.is_map() && !rules.find(rule.key))
      rules.children.push_back(scalar_node(rule.key, rule.text, rules.where));
  }
}

}  // namespace

LoadedFight read_scenario(const Node& document, const std::function<LoadedFight(const Node&)>& read) {
  return read_with_own_keys(document, version_of(document), first_scenario_keys(), read);
}

void scenario(Outline& outline, const Known& known) {
  const FileVersion version = version_of(outline.document);
  if (version != newest_file_version) take_out_own_expect(outline.document, known.ruleset);
  if (version != 1) return;
  spell_out_names(outline, known);
  if (known.ruleset.history) add_old_rules(outline.document, known.ruleset.history->old_rules);
}

std::vector<std::string> notices(const Node& document, const Fight& fight) {
  const Ruleset& game = *fight.ruleset;
  if (!game.history || game.history->notice.is_null() || version_of(document)) return {};
  const Node* rules = document.find("rules");
  const auto is_given = [&](const Node& rule) { return rules && rules->find(rule.key); };
  const auto is_open = [&](Side side) { return fight.scenario.sides[side].empty(); };
  if (std::ranges::any_of(game.history->old_rules.children, is_given) ||
      std::ranges::any_of(both_sides, is_open)) {
    return {};
  }
  // The language tests a warning on each unit, so the notice is made that of a ruleset with nothing else.
  Node variant{.kind = Node::Kind::map, .children = {scalar_node("extends", game.schema.name)}};
  Node& warning = child_of(variant, "warnings");
  warning.kind = Node::Kind::map;
  warning.children = {*game.history->notice.find("when"), scalar_node("say", "changed")};
  const Ruleset tester = compile_ruleset(variant, [&](const Node&) {
    return std::make_shared<const Ruleset>(Ruleset{.schema = game.schema, .duel = DuelSlots{}});
  });
  // What the notice is about also comes before a side's tactics.
  const auto has_a_choice = [&](Side side) {
    return fight.scenario.tactics[side] && fight.scenario.sides[opponent(side)].size() > 1;
  };
  if (tester.warn(fight.scenario, {}).empty() && std::ranges::none_of(both_sides, has_a_choice)) return {};
  const std::string_view offer = document.where.file.empty() ? "" : or_the_old_reading;
  return {std::string(game.history->notice.find("say")->text).append(offer)};
}

}  // namespace battlecalc::upgrade
