#include "apps/server/routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "apps/server/form.hpp"
#include "apps/server/keys.hpp"
#include "framework/analysis/compare/compare.hpp"
#include "framework/analysis/matrix/matrix.hpp"
#include "framework/analysis/sweep/sweep.hpp"
#include "framework/analysis/sweep/weights.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/document/problems.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"
#include "framework/report/analysis_report.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/plan_report.hpp"

namespace battlecalc::server {
namespace {

DetailsWanted report_options(const Call& call) {
  return {.explain = flag_at(call.body(), "explain"), .log = flag_at(call.body(), "log")};
}

std::span<const Node> compared_items(const Call& call, const std::string& key) {
  const std::span<const Node> items = items_at(call.body(), key);
  if (items.size() > call.limits().compared) {
    throw Refusal(fmt::format("a request may compare {} {} at most", call.limits().compared, key));
  }
  return items;
}

/// Runs `step`, and puts `path` before that of each mistake in it, so that it says which part is at fault.
template <class Step>
auto under_path(const std::string& path, const Step& step) {
  const auto moved = [&](std::vector<Problem> problems) {
    for (Problem& problem : problems) problem.path = problem.path.empty() ? path : path + "." + problem.path;
    return problems;
  };
  try {
    return step();
  } catch (const Refusal& refusal) {
    throw Refusal(moved(refusal.problems()));
  } catch (const BadInput& mistake) {
    throw BadInput(moved(mistake.problems()));
  }
}

void answer_form(Call& call) {
  const Node* name = call.body().find("ruleset");
  if (name == nullptr && !call.own_ruleset()) throw BadInput("give 'ruleset' or 'ruleset_text'");
  call.out() << json_text(form_of(call.own_ruleset() ? *call.own_ruleset() : *call.ruleset(*name)));
}

void answer_scenario(Call& call) {
  const Fight fight = call.fight();
  call.out() << json_text(
      Json{{"ruleset", fight.ruleset->schema.name},
           {"entries", entries_of(*fight.ruleset, fight.scenario, fight.settings)},
           {"yaml", call.library().scenario_file(fight, text_at(call.body(), "ruleset_text"))},
           {"notes", fight.notes}});
}

void answer_run(Call& call) {
  const Fight fight = call.fight();
  const Result result = run(*fight.ruleset, fight.scenario, fight.settings);
  write_fight(call.out(), result, report_fight(fight, result, details_of(fight, report_options(call))),
              call.style());
}

void answer_plan(Call& call) {
  const Fight fight = call.fight();
  const Planner& planner = planner_of(*fight.ruleset);
  Stats options;
  if (const Node* given = call.body().find("options")) {
    for (const Field& field : planner.options) {
      options.set(field.name, under_path("options", [&] { return value_at(*given, field); }));
    }
    check_keys(*given, field_names(planner.options));
  }
  const PlannedFight planned = plan_fight(fight, options);
  write_plan(call.out(), planned, call.style(), details_of(planned.as_planned(), report_options(call)));
}

void answer_compare(Call& call) {
  std::vector<NamedFight> fights;
  for (const Node& item : compared_items(call, "scenarios")) {
    const std::string place = std::to_string(fights.size() + 1);
    fights.push_back(under_path("scenarios." + place, [&] {
      check_keys(item, std::vector<std::string>{"name", "scenario", "set"});
      NamedFight named{text_at(item, "name"), call.load(item).fight};
      if (named.name.empty()) named.name = named.fight.name.empty() ? place : named.fight.name;
      return named;
    }));
  }
  if (fights.empty()) throw BadInput("'scenarios' needs one scenario or more");
  const std::vector<std::string> metrics = texts_at(call.body(), "metrics");
  write_comparison(call.out(), compare(fights, metrics), call.style(), metrics.empty());
}

void answer_mechanics(Call& call) {
  MechanicsRequest request{.settings = call.bounded({})};
  for (const Node& name : compared_items(call, "rulesets")) request.rulesets.push_back(call.ruleset(name));
  if (call.body().find("scenario") != nullptr) {
    request.scenario = call.fight();
    request.settings = request.scenario->settings;
  } else if (call.own_ruleset()) {
    request.rulesets.push_back(call.own_ruleset());
  }
  request.length = value_at(call.body(), {.name = "length", .default_value = request.length}).number;
  write_mechanics(call.out(), compare_mechanics(request), call.style());
}

void answer_sweep(Call& call) {
  const Fight fight = call.fight();
  const SweepRequest request{.vary = texts_at(call.body(), "vary"),
                             .metrics = texts_at(call.body(), "metrics"),
                             .max_rows = call.limits().rows};
  const bool weights = flag_at(call.body(), "weights");
  if (weights != request.vary.empty()) throw BadInput("a sweep needs either 'vary' or 'weights'");
  if (weights) {
    write_figures(call.out(), stat_weights(fight, request.metrics), call.style());
    return;
  }
  for (std::size_t axis = 0; axis < request.vary.size(); ++axis) {
    under_path(fmt::format("vary.{}", axis + 1),
               [&] { sweep_shape(fight, {.vary = {request.vary[axis]}, .max_rows = request.max_rows}); });
  }
  sweep(fight, request, *make_figure_writer(call.out(), call.style()));
}

void answer_solve(Call& call) {
  const Node& body = call.body();
  const SolveRequest request{text_at(body, "for"), text_at(body, "target"), text_at(body, "range")};
  const Fight fight = call.fight();
  write_solution(call.out(), under_path("target", [&] { return solve(fight, request); }), call.style());
}

void answer_matrix(Call& call) {
  const Node& body = call.body();
  const Field keep{.name = "keep",
                   .type = Type::choice,
                   .names = {"neither", "attacker", "defender"},
                   .default_value = "neither"};
  const std::string kept = value_at(body, keep).text;
  const LoadedFight loaded = call.load(body, {kept != "attacker", kept != "defender"});
  const Fight& fight = loaded.fight;
  const std::optional<Roster> own_roster = call.own_roster(*fight.ruleset);
  if (!loaded.roster)
    throw BadInput(fight.ruleset->schema.name + " has no roster; give one in 'roster_text'");

  MatrixRequest request{.metrics = texts_at(body, "metrics"),
                        .rank = text_at(body, "rank"),
                        .reverse = flag_at(body, "reverse"),
                        .both_orders = flag_at(body, "both_orders"),
                        .max_rows = call.limits().rows};
  for (const Side side : both_sides) {
    const Stats changes = fight.scenario.sides[side].empty() ? loaded.written[side] : Stats{};
    request.entrants[side] =
        name_of(side) == kept
            ? std::vector{entrant_of(fight, side)}
            : entrants_of(fight.ruleset->schema, own_roster ? *own_roster : *loaded.roster, side, changes);
  }

  const Format format = call.style().format;
  if (call.wants_html() || (format == Format::json && flag_at(body, "with_ranking"))) {
    TableSink matchups;
    const Table ranking = rank_matrix(fight, request, &matchups);
    call.out() << json_text(matchups.table, ranking);
  } else if (format == Format::text || !request.rank.empty() || request.reverse) {
    write_figures(call.out(), rank_matrix(fight, request), call.style());
  } else {
    matrix(fight, request, *make_figure_writer(call.out(), call.style()));
  }
}

/// These keys, after those that give a fight.
std::vector<std::string> with_fight(std::vector<std::string> keys) {
  keys.insert(keys.begin(), {"scenario", "set", "ruleset_text", "roster_text", "roster_name"});
  return keys;
}

}  // namespace

std::span<const Route> post_routes() {
  static const std::vector<Route> routes{
      {"form", {"ruleset", "ruleset_text"}, answer_form},
      {"scenario", with_fight({}), answer_scenario},
      {"run", with_fight({"format", "explain", "log"}), answer_run},
      {"plan", with_fight({"format", "options", "explain"}), answer_plan},
      {"compare",
       {"scenarios", "ruleset_text", "roster_text", "roster_name", "format", "metrics"},
       answer_compare},
      {"mechanics", with_fight({"format", "rulesets", "length"}), answer_mechanics},
      {"sweep", with_fight({"format", "vary", "weights", "metrics"}), answer_sweep},
      {"solve", with_fight({"format", "for", "target", "range"}), answer_solve},
      {"matrix", with_fight({"format", "keep", "metrics", "rank", "reverse", "both_orders", "with_ranking"}),
       answer_matrix},
  };
  return routes;
}

}  // namespace battlecalc::server
