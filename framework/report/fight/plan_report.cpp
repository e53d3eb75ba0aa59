#include "framework/report/fight/plan_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc {
namespace {

TextTable order_table(const Plan& plan) {
  TextTable table{.title = "Plan", .headings = {{"Order", Align::right}, {"Unit"}}};
  for (const Plan::Part& part : plan.order)
    table.rows.push_back({std::to_string(table.rows.size() + 1), part.label});
  if (plan.order.empty()) table.rows.push_back({"-", "No attack gains anything"});

  std::vector<std::string> at_home;
  at_home.reserve(plan.stay_home.size());
  for (const Plan::Part& part : plan.stay_home) at_home.push_back(part.label);
  if (!at_home.empty()) table.notes.push_back(fmt::format("May stay home: {}.", fmt::join(at_home, ", ")));
  table.notes.push_back(fmt::format("{} {}", plan.goal, plan.search));
  return table;
}

Table plan_rows(const PlannedFight& planned) {
  const Plan& plan = planned.plan;
  Table table{.columns = {{"order"}, {"position"}, {"unit"}, {"label"}, {"changes"}}};
  const std::vector<Field>& stats = planned.given.ruleset->schema.stats;
  const auto add = [&](const Plan::Part& part, const Cell& order) {
    std::vector<std::string> changes;
    for (const auto& [name, value] : part.changes) {
      changes.push_back(fmt::format("{}={}", name, write_value(*find_field(stats, name), value)));
    }
    table.rows.push_back({order, static_cast<double>(part.index + 1),
                          planned.given.scenario.sides.attacker[part.index].id, part.label,
                          fmt::format("{}", fmt::join(changes, " "))});
  };
  for (const Plan::Part& part : plan.order) add(part, static_cast<double>(table.rows.size() + 1));
  for (const Plan::Part& part : plan.stay_home) add(part, {});
  return table;
}

Json json_of_parts(const std::vector<Plan::Part>& parts, const Scenario& given) {
  Json list = Json::array();
  for (const Plan::Part& part : parts) {
    Json changes = Json::object();
    for (const auto& [name, value] : part.changes) {
      changes[name] = value.text.empty() ? Json(value.number) : Json(value.text);
    }
    const std::string& id = given.sides.attacker[part.index].id;
    list.push_back({{"position", part.index + 1},
                    {"unit", id.empty() ? Json(nullptr) : Json(id)},
                    {"label", part.label},
                    {"changes", std::move(changes)}});
  }
  return list;
}

}  // namespace

FightReport report_plan(const PlannedFight& planned, const FightDetails& details) {
  FightReport report = report_fight(planned.as_planned(), planned.result, details);
  report.tables.insert(report.tables.begin(), order_table(planned.plan));
  return report;
}

Json json_of(const PlannedFight& planned, const FightDetails& details) {
  const Plan& plan = planned.plan;
  Json json = json_of(planned.result, report_plan(planned, details));
  json["plan"] = {{"goal", plan.goal},
                  {"search", plan.search},
                  {"exhaustive", plan.exhaustive},
                  {"order", json_of_parts(plan.order, planned.given.scenario)},
                  {"stay_home", json_of_parts(plan.stay_home, planned.given.scenario)}};
  return json;
}

void write_plan(std::ostream& out, const PlannedFight& planned, const Style& style,
                const FightDetails& details) {
  if (style.format == Format::json) {
    out << json_text(as_an_answer(json_of(planned, details), style));
  } else if (style.format == Format::csv) {
    write_table(out, plan_rows(planned), style);
  } else {
    write_fight(out, planned.result, report_plan(planned, details), style);
  }
}

}  // namespace battlecalc
