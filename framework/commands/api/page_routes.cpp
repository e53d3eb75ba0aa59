#include "framework/commands/api/page_routes.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "framework/commands/api/brought.hpp"
#include "framework/commands/api/draft.hpp"
#include "framework/commands/api/form.hpp"
#include "framework/commands/api/play_route.hpp"
#include "framework/commands/api/reply.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/config/check.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/ruleset/compile.hpp"

namespace battlecalc::commands {
namespace {

std::string answer_rulesets(const Request& /*request*/, const Library& library) {
  return json_text(catalogue_of(library));
}

const Ruleset& ruleset_given(const Inputs& inputs) {
  if (!inputs.ruleset()) throw BadInput("give 'ruleset' or 'ruleset_text'");
  return *inputs.ruleset();
}

/// A workbook is not text, so it comes as two hexadecimal digits a byte.
RosterSource sheet_given(const Request& request, const Inputs& inputs) {
  if (!inputs.rosters().empty()) return inputs.rosters().front();
  const std::string digits = request.text("roster_hex");
  std::string bytes;
  for (std::size_t at = 0; at + 2 <= digits.size(); at += 2) {
    unsigned char byte = 0;
    if (std::from_chars(&digits[at], &digits[at + 2], byte, 16).ptr != &digits[at + 2]) break;
    bytes += static_cast<char>(byte);
  }
  if (bytes.empty() || 2 * bytes.size() != digits.size()) {
    throw BadInput("give 'roster_text', or 'roster_hex' with two hexadecimal digits for each byte");
  }
  return parse_roster_source(bytes, request.text("roster_name"));
}

/// A roster as a form offers it. Its units join those in `earlier`.
Json add_roster(const RosterSource& source, const Ruleset& ruleset, Roster& earlier) {
  std::vector<std::string> notes;
  const Roster own = make_roster(source, ruleset, notes);
  // Its groups are told in terms of its own units.
  Json reply = roster_of(with_own_units(ruleset, own), own);
  reply["notes"] = notes;
  reply["bad_rows"] = Json::array();
  for (const Roster::BadRow& row : own.bad_rows) {
    if (row.is_no_mistake) continue;
    reply["bad_rows"].push_back(
        {{"id", row.id}, {"name", row.name}, {"problems", problems_json(row.problems)}});
  }
  earlier = joined(std::move(earlier), own);
  return reply;
}

/// Each of the request's `rosters`, or its `problems`: one that cannot be read stops no other.
Json add_rosters(const Request& request, const Inputs& inputs, Roster& all) {
  Json replies = Json::array();
  for (const Node& given : request.nodes("rosters")) {
    try {
      replies.push_back(add_roster(inputs.roster(given), ruleset_given(inputs), all));
    } catch (const BadInput& mistake) {
      replies.push_back({{"problems", problems_json(mistake.problems())}});
    }
  }
  return replies;
}

std::string answer_form(const Request& request, const Library& library) {
  const Inputs inputs{request};
  const Ruleset& ruleset = ruleset_given(inputs);
  Roster own;
  const Json rosters = add_rosters(request, inputs, own);
  Json form = form_of(ruleset, request.has("ruleset_text") ? "" : library.source(ruleset), own);
  form["rosters"] = rosters;
  return json_text(form);
}

std::string answer_roster(const Request& request, const Library& /*library*/) {
  const Inputs inputs{request};
  RosterSource source = sheet_given(request, inputs);
  if (request.has("version")) source.manner = upgrade::manner_of(static_cast<int>(request.number("version")));
  Roster own;
  return json_text(add_roster(source, ruleset_given(inputs), own));
}

std::string answer_open(const Request& request, const Library& /*library*/) {
  // With no `files` no path resolves, so the disk is never read.
  const std::string file = sources_of(request).files.resolve(*request.node("file")).string();
  return json_text(opened_json(file, request.text("encoding")));
}

/// An HTML report with gaps for its command and its answer, which the page fills with what it has on show.
std::string answer_report(const Request& request, const Library& /*library*/) {
  const HtmlMaker& html = request.caller().html;
  if (!html) throw Refusal("this build leaves out the web page and HTML reports");
  return json_text(Json{{"html", html("@COMMAND@", R"("@ANSWER@")")}});
}

std::string answer_items(const Request& request, const Library& /*library*/) {
  const Inputs inputs{request};
  const Schema& schema = ruleset_given(inputs).schema;
  std::vector<std::string> notes;
  const Items items = read_items(sheet_given(request, inputs), schema, notes);
  return json_text(Json{{"items", items_json(schema, items)}, {"notes", notes}});
}

std::string answer_checks(const Request& request, const Library& /*library*/) {
  const Inputs inputs{request};
  const std::vector<std::string> notes = doubts_about(ruleset_given(inputs));
  Roster own;
  add_rosters(request, inputs, own);
  const auto ruleset = std::make_shared<const Ruleset>(with_own_units(*inputs.ruleset(), own));
  const Node document = parse_yaml_keeping_repeats(request.text("ruleset_text"), "ruleset");
  return json_text(Json{{"checks", run_checks(ruleset, document, inputs.settings())}, {"notes", notes}});
}

std::string answer_scenario(const Request& request, const Library& library) {
  const Inputs inputs{request};
  const Node* given = request.node("scenario");
  const LoadedFight loaded = given != nullptr ? inputs.load(inputs.fight_request(inputs.scenario(*given)))
                                              : LoadedFight{inputs.fight()};
  const Fight& fight = loaded.fight;
  const bool names_own = request.has("by_name") && loaded.roster;
  Json entries = draft_json(names_own ? with_own_units(*fight.ruleset, *loaded.roster) : *fight.ruleset,
                            written_scenario(fight), fight.settings);
  if (!fight.name.empty()) entries["name"] = fight.name;
  Json finished;
  for (const Side side : both_sides) {
    for (const Unit& unit : fight.scenario.sides[side])
      finished[name_of(side)].push_back(values_json(fight.ruleset->schema.stats, unit.stats));
  }
  return json_text(Json{{"ruleset", fight.ruleset->schema.name},
                        {"entries", entries},
                        {"finished", finished},
                        {"yaml", library.scenario_file(fight, request.text("ruleset_text"))},
                        {"notes", fight.notes}});
}

}  // namespace

const std::vector<PageRoute>& page_routes() {
  static const std::vector<OptionGroup> sheet_options{
      {.options = {{"ruleset", Takes::document}, {"roster_hex", Takes::text}, {"version", Takes::whole}}},
      input_options()};
  static const Option rosters{.name = "rosters", .takes = Takes::document, .repeats = true};
  static const std::vector<PageRoute> routes{
      {"rulesets", {}, answer_rulesets},
      {"report", {}, answer_report},
      {"form", {{.options = {{"ruleset", Takes::document}, ruleset_text_option(), rosters}}}, answer_form},
      {"open",
       {{.options = {{.name = "file", .takes = Takes::text, .required = true}, {"encoding", Takes::text}}}},
       answer_open},
      {"roster", sheet_options, answer_roster},
      {"items", sheet_options, answer_items},
      {"checks", {{.options = {ruleset_text_option(), rosters}}}, answer_checks},
      {"scenario",
       {{.options = {scenario_operand().option, {"by_name"}}}, input_options(), fight_options()},
       answer_scenario},
      play_route(),
  };
  return routes;
}

}  // namespace battlecalc::commands
