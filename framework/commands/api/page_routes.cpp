#include "framework/commands/api/page_routes.hpp"

#include <nlohmann/json.hpp>

#include "framework/commands/api/form.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"

namespace battlecalc::commands {
namespace {

std::string answer_rulesets(const Request& /*request*/, const Library& library) {
  return json_text(catalogue_of(library));
}

std::string answer_form(const Request& request, const Library& /*library*/) {
  const Inputs inputs{request};
  if (!inputs.ruleset()) throw BadInput("give 'ruleset' or 'ruleset_text'");
  return json_text(form_of(*inputs.ruleset()));
}

std::string answer_scenario(const Request& request, const Library& library) {
  const Fight fight = Inputs{request}.fight();
  return json_text(Json{{"ruleset", fight.ruleset->schema.name},
                        {"entries", entries_of(*fight.ruleset, fight.scenario, fight.settings)},
                        {"yaml", library.scenario_file(fight, request.text("ruleset_text"))},
                        {"notes", fight.notes}});
}

}  // namespace

const std::vector<PageRoute>& page_routes() {
  static const std::vector<PageRoute> routes{
      {"rulesets", {}, answer_rulesets},
      {"form", {{.options = {{"ruleset", Takes::document}, ruleset_text_option()}}}, answer_form},
      {"scenario",
       {{.options = {scenario_operand().option}}, input_options(), fight_options()},
       answer_scenario},
  };
  return routes;
}

}  // namespace battlecalc::commands
