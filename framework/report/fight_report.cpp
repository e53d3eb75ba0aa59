#include "framework/report/fight_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/format.hpp"
#include "framework/report/metric_tables.hpp"
#include "framework/report/spread.hpp"
#include "framework/ruleset/describe.hpp"

namespace battlecalc {
namespace {

constexpr int widest_name_in_table = 28;
constexpr std::size_t blows_of_a_stalemate = 10;

/// "8 turns", "1 turn".
std::string length_words(const std::string& figure, std::string unit) {
  if (figure == "1" && unit.ends_with('s')) unit.pop_back();
  return figure + " " + unit;
}

std::string win_headline(const NamedResult& named) {
  const Metrics& metrics = named.result.metrics;
  const auto chance = [&](Side side) { return metrics[name_of(win_of(side))].value_or(0); };
  const Side favourite = chance(Side::defender) > chance(Side::attacker) ? Side::defender : Side::attacker;
  const bool sampled = named.result.method == Method::simulate;
  if (chance(favourite) == 0) return sampled ? "Neither side won a sampled fight." : "Neither side can win.";

  std::string words = fmt::format("{} wins {} of {}", named.names[favourite],
                                  format_chance(chance(favourite)), sampled ? "sampled fights" : "the time");
  if (const auto length = metrics[metric_name(favourite, "duration_on_win")]) {
    words +=
        fmt::format(", in {} on average", length_words(format_number(*length), named.result.duration_unit));
  }
  if (favourite == Side::attacker) return words + ".";
  return fmt::format("{}; {} wins {}.", words, named.names.attacker, format_chance(chance(Side::attacker)));
}

std::string usual_headline(const NamedResult& named) {
  const std::string& name = named.ruleset.schema.headline;
  const std::vector<MetricInfo> known = all_metrics(named.ruleset);
  const auto info = std::ranges::find(known, name, &MetricInfo::name);
  if (name == name_of(Outcome::attacker_win) || info == known.end() || !named.result.metrics[name]) {
    return win_headline(named);
  }
  const std::string figure = figure_text(named.result.metrics.find(name), info->quantity);
  return fmt::format(
      "{}: {}.", metric_label(named, *info),
      info->quantity == Quantity::duration ? length_words(figure, named.result.duration_unit) : figure);
}

/// The first of the distributions that has a shape: a fight of fixed length still varies in what it leaves.
std::optional<TextTable> telling_spread(const NamedResult& named) {
  const std::array<std::pair<std::string_view, std::string>, 3> candidates{{
      {"duration", capitalised(named.result.duration_unit)},
      {"defender_health_left", named.names.defender + " health"},
      {"attacker_health_left", named.names.attacker + " health"},
  }};
  for (const auto& [name, heading] : candidates) {
    const Histogram* histogram = named.result.distribution(name);
    if (auto table = histogram != nullptr ? spread_table(*histogram, heading) : std::nullopt) return table;
  }
  return std::nullopt;
}

bool leaves_nothing_to_chance(const Result& result) {
  const auto is_certain = [&](Outcome outcome) { return result.metrics[name_of(outcome)] == 1; };
  const auto is_one_value = [](const Histogram& histogram) {
    return histogram.bins.size() <= 1 || histogram.name.ends_with("damage_per_attack");
  };
  return std::ranges::any_of(all_outcomes, is_certain) &&
         std::ranges::all_of(result.distributions, is_one_value);
}

std::string method_sentence(const Result& result) {
  if (result.method == Method::exact) return "Method: exact, with no sampling.";
  return fmt::format(
      "Method: simulated, {} trials with seed {}. Brackets hold a chance's 95% Wilson interval, "
      "and ± is one standard error.",
      fmt::group_digits(result.trials), result.seed);
}

TextTable explain_table(const std::vector<Working>& attack, Side side, const PerSide<std::string>& names) {
  TextTable table{.title = fmt::format("How {} attacks {}", names[side], names[opponent(side)]),
                  .headings = {{}, {}}};
  for (const auto& [label, text] : attack) {
    table.rows.push_back({label, text});
  }
  return table;
}

TextTable log_table(const Fight& fight, const FightLog& log, const NamedResult& named) {
  const PerSide<std::string>& names = named.names;
  TextTable table{.title = fmt::format("One fight, with seed {}", fight.settings.seed),
                  .headings = {{capitalised(log.duration_unit), Align::right},
                               {"What happens"},
                               {names.attacker + " health", Align::right},
                               {names.defender + " health", Align::right}}};
  const bool endless =
      !log.outcome && named.result.metrics["unfinished"] == 1 && !named.result.metrics["duration"];
  for (const FightLog::Entry& entry : log.entries) {
    if (endless && table.rows.size() == blows_of_a_stalemate) break;
    table.rows.push_back({format_number(entry.time),
                          entry.actor ? names[*entry.actor] + " " + entry.words : entry.words,
                          format_number(entry.health.attacker), format_number(entry.health.defender)});
  }
  if (table.rows.empty()) table.rows.push_back({"0", "Nothing", "", ""});
  table.notes.push_back(log.outcome ? outcome_text(*log.outcome, fight.ruleset->schema, names) + "."
                                    : "The fight goes on; the log stops here.");
  return table;
}

/// Names that leave room for the figures, unless cutting would make the two alike.
PerSide<std::string> names_for_tables(const PerSide<std::string>& names) {
  const PerSide<std::string> brief{shorten(names.attacker, widest_name_in_table),
                                   shorten(names.defender, widest_name_in_table)};
  return brief.attacker == brief.defender ? names : brief;
}

}  // namespace

FightReport report_fight(const Fight& fight, const Result& result, const FightDetails& details) {
  const Ruleset& ruleset = *fight.ruleset;
  const PerSide<std::string> names = side_names(ruleset.schema, fight.scenario);
  const NamedResult in_tables{ruleset, result, names_for_tables(names)};
  const Commentary own = ruleset.comment ? ruleset.comment(ruleset, fight.scenario, result) : Commentary{};

  FightReport report{
      .title = fight.name.empty() ? names.attacker + " v " + names.defender : fight.name,
      .names = names,
      .headline = own.headline.empty() ? usual_headline({ruleset, result, names}) : own.headline,
      .verdict = own.verdict,
      .tables = metric_tables(in_tables),
      .spread = telling_spread(in_tables),
      .method = method_sentence(result),
      .assumptions = ruleset.schema.assumptions};
  for (const Outcome outcome : all_outcomes) {
    report.outcomes[outcome] = outcome_text(outcome, ruleset.schema, names);
  }
  const bool said_it_all = !own.headline.empty() && !own.tables.empty() && leaves_nothing_to_chance(result);
  if (!said_it_all) report.tables.insert(report.tables.begin(), outcome_table(in_tables));
  for (const Table& table : own.tables) report.tables.push_back(text_table(table));

  if (details.attacks) {
    for (const Side side : both_sides)
      report.explain.push_back(explain_table((*details.attacks)[side], side, names));
  }
  if (details.log) report.log = log_table(fight, *details.log, in_tables);
  return report;
}

}  // namespace battlecalc
