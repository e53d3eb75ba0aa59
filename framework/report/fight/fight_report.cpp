#include "framework/report/fight/fight_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "framework/analysis/common/metric_choice.hpp"
#include "framework/analysis/common/row_labels.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/report/fight/entry_table.hpp"
#include "framework/report/fight/fight_log.hpp"
#include "framework/report/fight/histogram_table.hpp"
#include "framework/report/fight/metric_tables.hpp"

namespace battlecalc {
namespace {

constexpr int widest_name_in_table = 28;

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

  const auto wins = [&](Side side) {
    return fmt::format("{} {} {}", named.names[side],
                       has_plural_name(side, named.ruleset.schema, named.names) ? "win" : "wins",
                       format_chance(chance(side)));
  };
  std::string words = fmt::format("{} of {}", wins(favourite), sampled ? "sampled fights" : "the time");
  if (const auto length = metrics[metric_name(favourite, "duration_on_win")]) {
    words +=
        fmt::format(", in {} on average", length_words(format_number(*length), named.result.duration_unit));
  }
  if (favourite == Side::attacker) return words + ".";
  return fmt::format("{}; {}.", words, wins(Side::attacker));
}

/// The game's own question, unless that is who wins or has no answer here.
std::optional<std::string> metric_headline(const NamedResult& named) {
  const std::string name = named.ruleset.schema.headline_of(named.scenario);
  const std::optional<MetricInfo> info = reported_metric(named.ruleset, name);
  if (name == name_of(Outcome::attacker_win) || !info || !named.result.metrics[name]) return std::nullopt;
  const std::string figure = figure_text(named.result.metrics.find(name), info->quantity);
  const std::string value =
      info->quantity == Quantity::duration ? length_words(figure, named.result.duration_unit) : figure;
  const std::optional<Side> side = side_of(*info);
  if (!side) return fmt::format("{}: {}.", metric_label(named, *info), value);
  return fmt::format("{}'s {} is {}.", named.names[*side],
                     metric_phrase(find_metric(labelled_metrics(named.ruleset), name), side), value);
}

/// The game's own metrics whose spread is worth a picture.
std::vector<MetricInfo> charted_metrics(const NamedResult& named) {
  const std::string headline = named.ruleset.schema.headline_of(named.scenario);
  std::vector<MetricInfo> charted;
  for (const OwnMetric& own : named.ruleset.metrics) {
    const bool is_the_answer = own.info.name == headline && own.info.quantity != Quantity::chance;
    if ((own.is_charted || is_the_answer) && named.result.distribution(own.info.name) != nullptr)
      charted.push_back({own.info.name, metric_label(named, own.info)});
  }
  return charted;
}

/// The game's own, or else the losses of each side that has several units. Failing those, the first
/// distribution that has a shape: a fight of fixed length still varies in what it leaves.
std::vector<TextTable> histograms_to_show(const NamedResult& named) {
  std::vector<TextTable> tables;
  for (const MetricInfo& own : charted_metrics(named)) {
    if (auto table = histogram_table(*named.result.distribution(own.name), own.label, true))
      tables.push_back(std::move(*table));
  }
  if (!tables.empty()) return tables;
  const auto add = [&](const std::string& name, const std::string& heading) {
    const Histogram* histogram = named.result.distribution(name);
    if (auto table = histogram != nullptr ? histogram_table(*histogram, heading) : std::nullopt)
      tables.push_back(std::move(*table));
  };
  for (const Side side : both_sides) {
    if (named.is_battle() && units_in(named.scenario.sides[side]) > 1)
      add(metric_name(side, "losses"), named.names[side] + " losses");
  }
  if (tables.empty()) add("duration", capitalised(named.result.duration_unit));
  for (const Side side : {Side::defender, Side::attacker}) {
    if (tables.empty()) add(metric_name(side, "health_left"), named.names[side] + " health");
  }
  return tables;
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

/// Names that leave room for the figures, unless cutting would make the two alike.
PerSide<std::string> names_for_tables(const PerSide<std::string>& names) {
  const PerSide<std::string> brief{shorten(names.attacker, widest_name_in_table),
                                   shorten(names.defender, widest_name_in_table)};
  return brief.attacker == brief.defender ? names : brief;
}

}  // namespace

std::string game_title(const Schema& schema) { return schema.title.empty() ? schema.name : schema.title; }

FightReport report_fight(const Fight& fight, const Result& result, const FightDetails& details) {
  const Ruleset& ruleset = *fight.ruleset;
  const PerSide<std::string> names = counted_side_names(ruleset.schema, fight.scenario);
  const NamedResult in_prose{ruleset, fight.scenario, result, names};
  const NamedResult in_tables{ruleset, fight.scenario, result, names_for_tables(names)};
  Commentary own = ruleset.comment ? ruleset.comment(ruleset, fight.scenario, result) : Commentary{};
  const std::string sentence =
      ruleset.voice.sentence ? ruleset.voice.sentence(fight.scenario, result.metrics, names) : "";
  if (!sentence.empty()) own.headline = sentence;
  const std::optional<std::string> headline = own.headline.empty() ? metric_headline(in_prose) : own.headline;

  FightReport report{.title = fight.name.empty() ? names.attacker + " v " + names.defender : fight.name,
                     .game = game_title(ruleset.schema),
                     .names = names,
                     .headline = headline.value_or(win_headline(in_prose)),

                     .key_figures = key_figures(in_prose),
                     .tables = metric_tables(in_tables),
                     .histograms = histograms_to_show(in_tables),
                     .charted = charted_metrics(in_prose),
                     .method = method_sentence(result),
                     .assumptions = ruleset.schema.assumptions};
  // A game that words its own answer has said who wins, if that is worth saying of a duel.
  const bool add_winner = headline && (own.headline.empty() || in_prose.is_battle());
  std::vector<std::string> sentences{add_winner ? win_headline(in_prose) : "", losses_in_words(in_prose),
                                     own.verdict};
  if (!sentence.empty()) sentences = {own.verdict};
  std::erase(sentences, "");
  report.verdict = fmt::format("{}", fmt::join(sentences, " "));
  for (const Side side : both_sides)
    std::ranges::transform(fight.scenario.sides[side], std::back_inserter(report.waves[side]), &Unit::wave);
  for (const Outcome outcome : all_outcomes)
    report.outcomes[outcome] = outcome_text(outcome, ruleset.schema, names);
  const bool said_it_all = !own.headline.empty() && !own.tables.empty() && leaves_nothing_to_chance(result);
  if (!said_it_all) report.tables.insert(report.tables.begin(), outcome_table(in_tables));
  if (std::optional<TextTable> entries = entry_table(in_tables))
    report.tables.insert(in_prose.is_battle() ? report.tables.begin() : report.tables.end(),
                         std::move(*entries));
  for (const Table& table : own.tables) report.tables.push_back(text_table(table));

  if (details.attacks) {
    for (const Side side : both_sides)
      report.explain.push_back(explain_table((*details.attacks)[side], side, names));
  }
  if (details.log) {
    report.steps = log_in_sentences(*details.log, in_tables);
    report.log = log_table(*report.steps, fight.settings.seed, in_tables);
  }
  return report;
}

}  // namespace battlecalc
