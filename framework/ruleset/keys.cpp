#include "framework/ruleset/keys.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {
namespace {

using Keys = std::vector<Key>;

Keys operator+(Keys first, const Keys& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

Keys plain(const std::vector<const char*>& names) {
  Keys keys;
  for (const char* name : names) keys.push_back({name});
  return keys;
}

Keys keys_of_every_step() {
  Keys keys = plain({"when"});
  for (const StepKind& kind : step_kinds()) keys.push_back({std::string{kind.key}, kind.holds});
  for (const StepKind& kind : step_kinds()) {
    for (const std::string& key : kind.companions) {
      if (std::ranges::count(keys, key, &Key::name) == 0)
        keys.push_back({key, key == "then" || key == "else" || key == "do" ? "step" : ""});
    }
  }
  return keys;
}

std::vector<MapKind> every_kind() {
  const Keys field = plain({"type", "min", "above", "max", "options", "names", "default", "example", "unit",
                            "aliases", "help"}) +
                     Keys{{"list_of", "field"}, {"distinct"}};
  const Keys blow{{"hit", "hit"}, {"crit", "crit"}, {"damage", "damage"}, {"effects", "step"}};
  const Keys option =
      plain({"when", "uses", "per_round", "cooldown", "shared_by", "for_each", "verb", "quiet"}) +
      Keys{{"prefer", "habit"}, {"steps", "step"}};
  const Keys deed =
      option + plain({"optional", "while_fallen", "strikes", "once"}) + Keys{{"target", "target"}} + blow;
  const Keys target =
      plain({"side", "where", "least", "most", "pick", "count", "overkill"}) + Keys{{"prefer", "ranking"}};
  const Keys schedule =
      plain({"policy", "ties", "limit", "never_falls", "until", "strikes"}) + Keys{{"start", "step"}};
  const Keys file = plain({"name", "title", "summary", "version", "$schema", "extends", "include", "files",
                           "tables", "let", "strikes", "bench", "bystander", "report", "words", "fair_rules",
                           "health_counts_units", "assumptions", "drop_assumptions"}) +
                    blow +
                    Keys{{"stats", "{stat}"},
                         {"rules", "{field}"},
                         {"records", "{record}"},
                         {"status", "{status}"},
                         {"target", "plain_target"},
                         {"schedule", "schedule"},
                         {"actions", "{action}"},
                         {"triggers", "{trigger}"},
                         {"steps", "step"},
                         {"procedures", "{step}"},
                         {"conditions", "{condition}"},
                         {"metrics", "{metric}"},
                         {"headline", "headline"},
                         {"sentence", "sentence"},
                         {"warnings", "warning"},
                         {"refusals", "sentence"},
                         {"sides", "sides"},
                         {"outcomes", "outcomes"},
                         {"example", "example"},
                         {"checks", "check"}};
  return {
      {"ruleset", file},
      {"field", field},
      {"stat", field + plain({"role", "loose_default"})},
      {"status", field + plain({"of", "quiet"})},
      {"record", Keys{{"fields", "{field}"}} + plain({"file", "table"})},
      {"blow", blow},
      {"hit.", plain({"policy", "chance"})},
      {"hit.always", plain({"policy"})},
      {"hit.fixed_chance", plain({"policy", "chance"})},
      {"hit.opposed_rolls", plain({"policy", "accuracy", "protection", "unprotected_top"})},
      {"crit.", plain({"policy", "chance"})},
      {"crit.never", plain({"policy"})},
      {"crit.multiplier", plain({"policy", "chance", "factor"})},
      {"crit.forced_maximum", plain({"policy", "chance", "factor", "round_down"})},
      {"damage.", plain({"policy", "formula", "variance"})},
      {"damage.attack_minus_defence", plain({"policy", "attack", "defence", "minimum", "variance"})},
      {"damage.defence_ratio", plain({"policy", "attack", "defence", "half_at", "variance"})},
      {"damage.best_of_rolls", plain({"policy", "maximum", "rolls", "variance"})},
      {"schedule.rounds",
       schedule + plain({"attacks", "interleave", "follow_ups", "initiative", "reroll", "unit", "declare"}) +
           Keys{{"round", "step"}}},
      {"schedule.timed", schedule + plain({"interval", "delay", "waits_first"})},
      {"option", option},
      {"action", deed + plain({"interval"})},
      {"trigger", deed + plain({"event", "every"})},
      {"target", target},
      {"plain_target", target + plain({"fixed"})},
      {"ranking", plain({"least", "most"})},
      {"habit", plain({"least", "most", "when"})},
      {"step", keys_of_every_step()},
      {"draw", plain({"from", "into", "refill", "count", "name"})},
      {"credit", plain({"attacks", "damage"})},
      {"condition", plain({"lasts", "counts", "every", "stacks", "max_stacks", "values", "changes",
                           "multiply", "skips_turns", "words", "quiet"}) +
                        Keys{{"triggers", "{step}"}}},
      {"metric", plain({"formula", "at_start", "at_end", "with", "type", "label", "help", "better", "unit",
                        "each_unit", "histogram"})},
      {"headline", plain({"when", "metric"})},
      {"sentence", plain({"when", "say"})},
      {"warning", plain({"when", "say", "first"})},
      // The readers of these three go by each key's place.
      {"sides", plain({"attacker", "defender"})},
      {"example", plain({"attacker", "defender", "for_checks"})},
      {"outcomes", plain({"attacker_win", "defender_win", "draw", "unfinished"})},
      {"check", plain({"attacker", "defender", "rules", "expect", "tolerance", "name", "tactics", "waves",
                       "version"})},
  };
}

nlohmann::ordered_json schema_of(std::string_view holds) {
  if (holds.empty()) return nlohmann::ordered_json::object();
  if (holds.starts_with('{')) return {{"additionalProperties", schema_of(holds.substr(1, holds.size() - 2))}};
  return {{"$ref", "#/definitions/" + std::string{holds}}};
}

}  // namespace

std::span<const MapKind> map_kinds() {
  static const std::vector<MapKind> kinds = every_kind();
  return kinds;
}

std::vector<std::string> keys_of(std::string_view kind) {
  const auto found = std::ranges::find(map_kinds(), kind, &MapKind::name);
  if (found == map_kinds().end()) throw std::logic_error("no kind of map is called " + std::string{kind});
  std::vector<std::string> names;
  for (const Key& key : found->keys) names.push_back(key.name);
  return names;
}

std::string ruleset_json_schema() {
  // A definition has no type, so a formula or a word may stand wherever its map may.
  nlohmann::ordered_json definitions;
  for (const auto& [name, keys] : map_kinds()) {
    const std::string_view stem = name.substr(0, name.find('.'));
    nlohmann::ordered_json& map = definitions[std::string{stem}];
    for (const Key& key : keys) map["properties"][key.name] = schema_of(key.holds);
    map["additionalProperties"] = false;
    map["items"] = schema_of(stem == "option" ? "step" : stem);
  }
  definitions["step"]["patternProperties"]["\\."] = schema_of("");  // It sets a status.
  nlohmann::ordered_json whole{{"$schema", "http://json-schema.org/draft-07/schema#"},
                               {"title", "A battlecalc ruleset"},
                               {"type", "object"},
                               {"allOf", nlohmann::ordered_json::array({schema_of("ruleset")})},
                               {"definitions", std::move(definitions)}};
  return whole.dump(2) + '\n';
}

}  // namespace battlecalc::reading
