#include "framework/commands/core/inputs.hpp"

#include <fmt/format.h>

#include <utility>

#include "framework/config/keys.hpp"
#include "framework/config/scenario/read_setting.hpp"

namespace battlecalc::commands {
namespace {

/// `roster` may repeat, so a list is several rosters unless its items are units.
bool is_one_unit(const Node& item) { return item.is_map() && !item.find("file") && !item.find("units"); }

}  // namespace

Sources sources_of(const Request& request, const std::string& file) {
  const Caller& caller = request.caller();
  if (!caller.front_end.reads_files) return {caller.registry};
  return {caller.registry, FileAccess::beside(file, request.text("encoding"))};
}

Inputs::Inputs(const Request& request) : request_(request) {
  if (request.has("ruleset_text")) {
    ruleset_ = parse_ruleset(request.text("ruleset_text"), "ruleset", request.caller().registry);
  } else if (const Node* reference = request.node("ruleset")) {
    ruleset_ = find_ruleset(*reference, sources_of(request));
  }
  if (request.has("roster_text")) {
    rosters_.push_back(parse_roster_source(request.text("roster_text"), request.text("roster_name")));
  }
  const std::span<const Node> given = request.nodes("roster");
  if (!given.empty() && is_one_unit(given.front())) {
    rosters_.push_back(roster(
        {.kind = Node::Kind::list, .children = {given.begin(), given.end()}, .where = given[0].where}));
  } else {
    for (const Node& item : given) rosters_.push_back(roster(item));
  }
}

ScenarioSource Inputs::scenario(const Node& given) const {
  if (!given.is_scalar()) return {given};
  if (!request_.caller().front_end.reads_files) return {parse_yaml_keeping_repeats(given.text, "scenario")};
  return {load_document(given.text, request_.text("encoding")), given.text};
}

RosterSource Inputs::roster(const Node& given) const {
  const bool is_path = given.is_scalar() && request_.caller().front_end.reads_files;
  return is_path ? load_roster_source(given.text, request_.text("encoding"))
                 : read_roster_source(given, sources_of(request_).files);
}

FightRequest Inputs::fight_request(const ScenarioSource& scenario) const {
  FightRequest fight{.document = scenario.document,
                     .ruleset = ruleset_,
                     .rosters = rosters_,
                     .overrides = request_.texts("set")};
  for (const Side side : both_sides) {
    const Node* given = request_.node(std::string{name_of(side)});
    if (given == nullptr) continue;
    if (given->is_scalar()) {
      fight.sides[side] = given->text;
    } else if (fight.document.is_map() || fight.document.is_null()) {
      child_of(fight.document, name_of(side)) = *given;
    }
  }
  return fight;
}

LoadedFight Inputs::load_quietly(const FightRequest& fight_request, const std::string& file) const {
  LoadedFight loaded = read_fight(fight_request, sources_of(request_, file));
  loaded.fight.settings = settings(std::move(loaded.fight.settings));
  return loaded;
}

LoadedFight Inputs::load(const FightRequest& fight_request, const std::string& file) const {
  LoadedFight loaded = load_quietly(fight_request, file);
  for (const std::string& text : loaded.fight.notes) request_.note(text);
  return loaded;
}

Fight Inputs::fight() const {
  const Node* given = request_.node("scenario");
  if (given == nullptr && !ruleset_ && rosters_.empty() && !request_.has("set")) {
    const bool typed = request_.caller().front_end.typed;
    throw BadInput(fmt::format("{} needs {}, or {} with {} and {}", request_.command().name,
                               typed ? "a SCENARIO" : "a 'scenario'", request_.quoted("ruleset"),
                               request_.quoted("attacker"), request_.quoted("defender")));
  }
  const ScenarioSource source = given != nullptr ? scenario(*given) : ScenarioSource{};
  return load(fight_request(source), source.file).fight;
}

Settings Inputs::settings(Settings base) const {
  if (request_.has("trials") && request_.has("target_error")) {
    throw BadInput(fmt::format("{} and {} each say how long to sample; give one of them",
                               request_.quoted("trials"), request_.quoted("target_error")));
  }
  Node given{.kind = Node::Kind::map};
  for (const Field& field : setting_fields()) {
    if (const Node* value = request_.node(field.name)) given.children.push_back(*value);
  }
  Problems problems;
  apply_settings(base, given, "", problems);
  problems.throw_if_any();

  const Caller& caller = request_.caller();
  if (base.trials > caller.limits.trials) {
    throw Refusal(
        {{.message = fmt::format("a request may sample {} fights at most; the command line takes more",
                                 caller.limits.trials),
          .path = request_.has("trials") ? "trials" : "simulation.trials"}});
  }
  if (!caller.limits.chooses_threads) base.threads = 0;
  base.effort = caller.limits.effort;
  base.should_stop = caller.should_stop;
  base.on_progress = caller.on_progress;
  return base;
}

}  // namespace battlecalc::commands
