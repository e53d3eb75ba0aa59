#include "framework/report/fight/advice_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "framework/analysis/common/figures.hpp"
#include "framework/document/text.hpp"
#include "framework/model/format.hpp"
#include "framework/report/json.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc {
namespace {

class AdviceReporter {
 public:
  explicit AdviceReporter(const Advice& advice)
      : advice_(advice), metric_(advice.goal.metric_for(advice.side)) {}

  FightReport report(const FightDetails& details) const {
    FightReport report = report_fight(advice_.fight, advice_.result, details);
    std::vector<std::string> sentences{comparison(), report.headline, report.verdict};
    std::erase(sentences, "");
    report.verdict = fmt::format("{}", fmt::join(sentences, " "));
    if (!advice_.has_choices) {
      report.headline = fmt::format("The {} has no choice to make in this fight.", name_of(advice_.side));
      return report;
    }
    report.headline = headline();
    std::vector<TextTable> tables;
    for (const Advice::Juncture& juncture : advice_.junctures) tables.push_back(options_table(juncture));
    tables.push_back(rules_table());
    if (!advice_.actions.empty()) tables.push_back(actions_table());
    report.tables.insert(report.tables.begin(), tables.begin(), tables.end());
    return report;
  }

  Table rows() const {
    Table table{.columns = {{"situation"},
                            {"situation_chance", "", Quantity::chance},
                            {"unit"},
                            {"option"},
                            {"value", metric_.label, metric_.quantity},
                            {"value_error", "", metric_.quantity},
                            {"share", "", Quantity::chance},
                            {"habit"}}};
    double number = 0;
    for (const Advice::Juncture& juncture : advice_.junctures) {
      ++number;
      for (const play::Way& option : juncture.options) {
        table.rows.push_back({number, cell_of(juncture.chance), juncture.unit, option.words,
                              cell_of(option.value), cell_of(option.error), option.chance,
                              option.is_habit ? 1.0 : 0.0});
      }
    }
    return table;
  }

  Json json() const {
    const auto number = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
    const auto figure = [&](const std::optional<Advice::Figure>& own) {
      return own ? Json{{"value", own->value}, {"error", number(own->error)}} : Json();
    };
    Json situations = Json::array();
    for (const Advice::Juncture& each : advice_.junctures)
      situations.push_back({{"chance", number(each.chance)}, {"unit", each.unit}, {"events", each.events}});
    Json actions = Json::array();
    for (const Advice::Action& each : advice_.actions)
      actions.push_back({{"name", each.name}, {"chosen", each.chosen}, {"loss", figure(each.loss)}});
    return {{"side", name_of(advice_.side)},  {"goal", metric_.name},
            {"exact", advice_.is_exact},      {"best", figure(advice_.best)},
            {"habit", figure(advice_.habit)}, {"situations", std::move(situations)},
            {"rules", advice_.rules},         {"by_rules", figure(advice_.by_rules)},
            {"actions", std::move(actions)}};
  }

 private:
  std::string words(const Advice::Figure& figure) const {
    const std::string value = advice_.goal.in_words(figure.value);
    return figure.error ? fmt::format("{} ± {}", value, error_in_words(*figure.error)) : value;
  }
  std::string words(const play::Way& option) const { return words({option.value.value_or(0), option.error}); }

  std::string error_in_words(double error) const {
    return metric_.quantity == Quantity::chance ? fmt::format("{:.2f}%", 100 * error) : format_number(error);
  }

  static bool is_mixed(const Advice::Juncture& juncture) {
    return std::ranges::count_if(juncture.options, [](const play::Way& each) { return each.chance > 0; }) > 1;
  }

  std::string headline() const {
    if (advice_.junctures.empty())
      return fmt::format("In the opening that was drawn, the {} gets no choice.", name_of(advice_.side));
    const Advice::Juncture& juncture = advice_.junctures.front();
    const play::Way& first = juncture.options.at(0);
    const play::Way& second = juncture.options.at(1);
    std::string lead;
    if (advice_.junctures.size() > 1) lead = "in the likeliest situation, ";
    if (!juncture.chance) lead = "in one opening, ";
    const std::vector<Unit>& side = advice_.fight.scenario.sides[advice_.side];
    if (side.size() > 1 || side.front().count > 1) lead += juncture.unit + " should ";
    if (is_mixed(juncture)) {
      std::vector<std::string> parts;
      for (const play::Way& option : juncture.options) {
        if (option.chance > 0)
          parts.push_back(fmt::format("{} {}", in_quotes(option.words), format_chance(option.chance)));
      }
      return capitalised(
          fmt::format("{}mix {} of the time: {}.", lead, list_in_words(parts, "and"), words(first)));
    }
    const double gap = std::abs(first.value.value_or(0) - second.value.value_or(0));
    const bool is_close = first.error && gap < 2 * std::hypot(*first.error, second.error.value_or(0));
    const std::string rival = words(first) == words(second) ? "the same as" : "against " + words(second);
    return capitalised(fmt::format("{}{}: {}, {} for {}{}.", lead, first.words, words(first), rival,
                                   in_quotes(second.words), is_close ? ", which may be as good" : ""));
  }

  std::string comparison() const {
    if (!advice_.best || !advice_.habit || !advice_.has_choices) return "";
    return fmt::format("{}: {} with {}, and {} by habit.", metric_.label, words(*advice_.best),
                       advice_.is_exact ? "best play" : "the best play found", words(*advice_.habit));
  }

  static std::string standing_in_words(std::span<const Advice::Standing> standing) {
    constexpr std::size_t most_named = 10;
    if (standing.size() > most_named) {
      const auto count = [&](Side side) {
        return counted(std::ranges::count(standing, side, &Advice::Standing::side), name_of(side));
      };
      return count(Side::attacker) + " and " + count(Side::defender);
    }
    std::vector<std::string> units;
    for (const Advice::Standing& unit : standing) {
      std::vector<std::string> statuses;
      for (const auto& [name, value] : unit.statuses)
        statuses.push_back(with_spaces(name) + (value == "true" ? "" : ": " + value));
      units.push_back(fmt::format("{} on {}", unit.name, format_number(unit.health)));
      if (!statuses.empty()) units.back() += fmt::format(" ({})", fmt::join(statuses, "; "));
    }
    return list_in_words(units, "and");
  }

  TextTable options_table(const Advice::Juncture& juncture) const {
    constexpr std::size_t most_events = 6;
    const bool has_shares = is_mixed(juncture);
    TextTable table{.title = juncture.unit + "'s first choice",
                    .headings = {{"Option"}, {metric_.label, Align::right}}};
    if (juncture.chance && *juncture.chance < 1 - 1e-6)
      table.title += fmt::format(", {} of the time", format_chance(*juncture.chance));
    if (has_shares) table.headings.push_back({"Play it", Align::right});
    table.headings.push_back({});
    for (const play::Way& option : juncture.options) {
      auto& row = table.rows.emplace_back(std::vector{capitalised(option.words), words(option)});
      if (has_shares) row.push_back(format_chance(option.chance));
      row.emplace_back(option.is_habit ? "the habit" : "");
    }
    const auto events = std::span{juncture.events}.last(std::min(most_events, juncture.events.size()));
    if (!events.empty()) {
      table.notes.push_back(fmt::format(
          "Before it: {}{}.", events.size() < juncture.events.size() ? "…; " : "", fmt::join(events, "; ")));
      table.notes.push_back(fmt::format("Standing: {}.", standing_in_words(juncture.standing)));
    }
    if (!juncture.chance) table.notes.emplace_back("This is one opening of many; --seed gives another.");
    return table;
  }

  TextTable rules_table() const {
    TextTable table{.title = "The plan as rules", .headings = {{"", Align::right}, {}}};
    for (const std::string& rule : advice_.rules)
      table.rows.push_back({std::to_string(table.rows.size() + 1), rule});
    const bool has_rules = !table.rows.empty();
    if (!has_rules) table.rows.push_back({"1", "Follow the habit."});
    std::string note = has_rules ? "Otherwise follow the habit." : "";
    if (!has_rules && advice_.by_rules && advice_.best && words(*advice_.by_rules) != words(*advice_.best))
      note = "No fixed rule that was tried does better.";
    if (table.rows.size() > 1) note += " Where two apply, the later holds.";
    if (advice_.by_rules) note += fmt::format(" That alone is worth {}.", words(*advice_.by_rules));
    if (!note.empty()) table.notes.emplace_back(trim(note));
    return table;
  }

  TextTable actions_table() const {
    TextTable table{
        .title = "What each action is worth",
        .headings = {{"Action"}, {"Chosen in a fight", Align::right}, {"Loss without it", Align::right}},
        .dash_note = "A dash marks an action that is not optional, or that there was no time to weigh."};
    std::vector<std::string> idle;
    for (const auto& [name, chosen, loss] : advice_.actions) {
      table.rows.push_back({capitalised(name), format_number(chosen), std::string{undefined_text}});
      if (!loss) continue;
      table.rows.back().back() = (loss->value < 0 ? "-" : "") + words({std::abs(loss->value), loss->error});
      if (advice_.is_exact ? loss->value == 0 : chosen == 0) idle.push_back(in_quotes(name));
    }
    if (!idle.empty()) {
      table.notes.push_back(fmt::format("{}: {}.", advice_.is_exact ? "Never needed" : "Never taken",
                                        list_in_words(idle, "and")));
    }
    return table;
  }

  const Advice& advice_;
  MetricInfo metric_;
};

}  // namespace

void write_advice(std::ostream& out, const Advice& advice, const Style& style, const FightDetails& details) {
  const AdviceReporter reporter{advice};
  if (style.format == Format::csv) return write_table(out, reporter.rows(), style);
  if (style.format != Format::json) return write_fight(out, advice.result, reporter.report(details), style);
  Json json = json_of(advice.result, reporter.report(details));
  Json options = json_of(reporter.rows());
  json["columns"] = std::move(options["columns"]);
  json["rows"] = std::move(options["rows"]);
  json["best_play"] = reporter.json();
  out << json_text(as_an_answer(std::move(json), style));
}

}  // namespace battlecalc
