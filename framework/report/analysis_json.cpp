#include <nlohmann/json.hpp>

#include "framework/report/analysis_report.hpp"

namespace battlecalc {

namespace {

Json number_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

}  // namespace

Json json_of(const Mechanics& mechanics) {
  Json games = Json::object();
  for (const Schema& game : mechanics.games) games[game.name] = game_title(game);
  return {{"games", std::move(games)},
          {"policies", json_of(mechanics.policies)},
          {"measures", json_of(mechanics.measures)},
          {"curves", json_of(mechanics.curves)}};
}

Json json_of(const Solution& solution) {
  Json json{{"for", solution.path},
            {"target", solution.target},
            {"reached", solution.value.has_value()},
            {"bound", solution.value ? Json(solution.greatest ? "greatest" : "least") : Json()},
            {"value", number_or_null(solution.value)},
            {"neighbour", number_or_null(solution.neighbour)}};
  json.update(json_of(solution.evidence));
  return json;
}

std::string json_text(const Ranking& ranking, const Table* matchups, const Style& style) {
  Json json = json_of(ranking.table);
  if (ranking.cycles) json["cycles"] = *ranking.cycles;
  if (matchups == nullptr) return json_text(as_an_answer(json, style));
  Json both = json_of(*matchups);
  if (ranking.cycles) both["cycles"] = *ranking.cycles;
  both["ranking"] = std::move(json);
  return json_text(as_an_answer(both, style));
}

std::string json_text(const BestChoices& best, std::optional<double> budget, const Style& style) {
  const bool is_gear = best.kind == Shop::Kind::gear;
  Json list = Json::array();
  for (const BestChoices::Entry& entry : best.best) {
    Json bought = Json::array();
    for (const auto& [product, count] : entry.bought) {
      bought.push_back(is_gear ? Json(product.name)
                               : Json{{"unit", product.id}, {"name", product.name}, {"count", count}});
      if (best.kind == Shop::Kind::order) bought.back()["position"] = product.place + 1;
    }
    const Json result = json_of(entry.result);
    Json& json = list.emplace_back(Json{{is_gear ? "gear" : "units", std::move(bought)},
                                        {"cost", entry.cost},
                                        {"behind", number_or_null(entry.behind)},
                                        {"tied", entry.tied}});
    for (const char* key : {"method", "metrics", "standard_errors"}) json[key] = result.at(key);
  }
  Json json{{"side", name_of(best.side)},
            {"goal",
             {{"metric", best.goal.name},
              {"label", best.goal.label},
              {"direction", best.maximise ? "maximise" : "minimise"}}},
            {"budget", number_or_null(budget)},
            {"exhaustive", best.exhaustive},
            {"choices", best.tried},
            {"best", std::move(list)}};
  json.update(json_of(best.table));
  return json_text(as_an_answer(json, style));
}

std::string json_text(const Mechanics& mechanics, const Style& style) {
  return json_text(as_an_answer(json_of(mechanics), style));
}

std::string json_text(const Solution& solution, const Style& style) {
  return json_text(as_an_answer(json_of(solution), style));
}

}  // namespace battlecalc
