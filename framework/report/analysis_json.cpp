#include <nlohmann/json.hpp>

#include "framework/report/analysis_report.hpp"

namespace battlecalc {

Json json_of(const Mechanics& mechanics) {
  return {{"policies", json_of(mechanics.policies)},
          {"measures", json_of(mechanics.measures)},
          {"curves", json_of(mechanics.curves)}};
}

Json json_of(const Solution& solution) {
  const auto number_or_null = [](std::optional<double> number) { return number ? Json(*number) : Json(); };
  Json json{{"for", solution.path},
            {"target", solution.target},
            {"reached", solution.value.has_value()},
            {"bound", solution.value ? Json(solution.greatest ? "greatest" : "least") : Json()},
            {"value", number_or_null(solution.value)},
            {"neighbour", number_or_null(solution.neighbour)}};
  json.update(json_of(solution.evidence));
  return json;
}

std::string json_text(const Table& matchups, const Table& ranking) {
  Json json = json_of(matchups);
  json["ranking"] = json_of(ranking);
  return json_text(json);
}

std::string json_text(const Mechanics& mechanics) { return json_text(json_of(mechanics)); }

std::string json_text(const Solution& solution) { return json_text(json_of(solution)); }

}  // namespace battlecalc
