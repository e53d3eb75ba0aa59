#include "framework/commands/api/page_routes.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

#include "framework/commands/api/draft.hpp"
#include "framework/commands/api/form.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/config/check.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/config/upgrade/upgrade.hpp"
#include "framework/formula/compile.hpp"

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

std::string answer_form(const Request& request, const Library& library) {
  const Inputs inputs{request};
  const Ruleset& ruleset = ruleset_given(inputs);
  return json_text(form_of(ruleset, request.has("ruleset_text") ? "" : library.source(ruleset)));
}

std::string answer_roster(const Request& request, const Library& /*library*/) {
  const Inputs inputs{request};
  Ruleset ruleset = ruleset_given(inputs);
  std::vector<std::string> notes;
  RosterSource source = sheet_given(request, inputs);
  if (request.has("version")) source.manner = upgrade::manner_of(static_cast<int>(request.number("version")));
  const Roster own = make_roster(source, ruleset, notes);
  // Its groups are told in terms of its own units.
  ruleset.roster = std::make_shared<const Roster>(with_built_in(own, ruleset));
  Json reply = roster_of(ruleset, own);
  reply["notes"] = notes;
  return json_text(reply);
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
  const Node document = parse_yaml_keeping_repeats(request.text("ruleset_text"), "ruleset");
  return json_text(
      Json{{"checks", run_checks(inputs.ruleset(), document, inputs.settings())}, {"notes", notes}});
}

std::string answer_scenario(const Request& request, const Library& library) {
  const Fight fight = Inputs{request}.fight();
  Json entries = draft_json(*fight.ruleset, written_scenario(fight), fight.settings);
  if (!fight.name.empty()) entries["name"] = fight.name;
  return json_text(Json{{"ruleset", fight.ruleset->schema.name},
                        {"entries", entries},
                        {"yaml", library.scenario_file(fight, request.text("ruleset_text"))},
                        {"notes", fight.notes}});
}

}  // namespace

const std::vector<PageRoute>& page_routes() {
  static const std::vector<OptionGroup> sheet_options{
      {.options = {{"ruleset", Takes::document}, {"roster_hex", Takes::text}, {"version", Takes::whole}}},
      input_options()};
  static const std::vector<PageRoute> routes{
      {"rulesets", {}, answer_rulesets},
      {"form", {{.options = {{"ruleset", Takes::document}, ruleset_text_option()}}}, answer_form},
      {"roster", sheet_options, answer_roster},
      {"items", sheet_options, answer_items},
      {"checks", {{.options = {ruleset_text_option()}}}, answer_checks},
      {"scenario",
       {{.options = {scenario_operand().option}}, input_options(), fight_options()},
       answer_scenario},
  };
  return routes;
}

}  // namespace battlecalc::commands
