#include "framework/commands/api/play_route.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/document/file_record.hpp"
#include "framework/engine/play/walkthrough.hpp"
#include "framework/model/read_value.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {
namespace {

/// A fight that has been solved or searched.
struct Sitting {
  std::string request;  ///< All of it but `taken`.
  Fight fight;
  play::Walkthrough walkthrough;
};

/// Each move of a game is a request, so the last fight is kept for the next. It changes no answer.
class LastSitting {
 public:
  std::unique_ptr<Sitting> take_if(const std::string& request, const Scenario& scenario) {
    const std::scoped_lock lock{mutex_};
    return kept_ && kept_->request == request && kept_->fight.scenario == scenario ? std::move(kept_)
                                                                                   : nullptr;
  }

  void keep(std::unique_ptr<Sitting> sitting) {
    constexpr std::size_t most_bytes = 100 << 20;
    if (sitting->walkthrough.bytes() > most_bytes) return;
    const std::scoped_lock lock{mutex_};
    kept_.swap(sitting);
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<Sitting> kept_;
};

void spell_out(const Node& node, std::string& text) {
  text += fmt::format("{}:{}{}:{}{}{}(", node.key.size(), node.key, node.text.size(), node.text,
                      static_cast<int>(node.kind), node.quoted);
  for (const Node& child : node.children) spell_out(child, text);
  text += ')';
}

std::string all_but_the_moves(const Request& request, const Library& library) {
  std::string text = fmt::format("{} {}", fmt::ptr(&library), request.caller().limits.effort);
  for (const Option& option : options_of(request.command())) {
    if (option.name == "taken") continue;
    text += option.name;
    for (const Node& node : request.nodes(option.name)) spell_out(node, text);
  }
  if (const auto* files = BroughtFiles::current()) {
    for (const auto& [name, bytes] : *files) spell_out(scalar_node(name, bytes), text);
  }
  return text;
}

play::Position position_after(play::Walkthrough& walkthrough, std::span<const Node> taken,
                              const Settings& settings) {
  constexpr std::size_t most_moves = 5000;
  if (taken.size() > most_moves)
    throw Refusal({{.message = fmt::format("a game has more moves than the limit of {}", most_moves),
                    .path = "taken"}});
  play::Position position = walkthrough.start();
  for (std::size_t move = 0; move < taken.size(); ++move) {
    stop_if_asked(settings);
    under_path(fmt::format("taken.{}", move + 1), [&] {
      if (position.next == play::Position::Next::end) throw BadInput("the fight is over before this move");
      const std::size_t ways = position.choice ? position.choice->options.size() : position.chances.size();
      const Field id{.name = "taken", .type = Type::whole, .min = 0, .max = static_cast<double>(ways - 1)};
      const auto way = static_cast<std::size_t>(read_value(id, taken[move].text).number);
      if (!position.choice && position.chances[way] <= 0) throw BadInput("the roll cannot go this way");
      walkthrough.take(position, way);
    });
  }
  return position;
}

Json number_or_null(std::optional<double> number) { return number ? Json(*number) : Json(); }

Json story_of(play::Walkthrough& walkthrough, const play::Position& position) {
  const FightLog& log = position.narrator->log;
  const std::vector<std::string> lines = walkthrough.lines_of(position);
  Json story{{"duration_unit", log.duration_unit}, {"log", Json::array()}, {"units", Json::array()}};
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const FightLog::Entry& entry = log.entries[line];
    story["log"].push_back({{"time", entry.time},
                            {"side", entry.actor ? Json(name_of(*entry.actor)) : Json()},
                            {"words", lines[line]}});
  }
  for (const play::Walkthrough::Fighter& fighter : walkthrough.fighters_at(position)) {
    story["units"].push_back({{"name", fighter.name},
                              {"side", name_of(fighter.side)},
                              {"health", fighter.health},
                              {"full_health", fighter.full_health}});
    story["units"].back().update(json_of(fighter.standing));
  }
  return story;
}

Json options_json(std::span<const play::Way> options, const play::Goal& goal, Side side) {
  const double up = goal.seen_by(side, 1) - goal.seen_by(side, 0);
  // Among sampled options that are as good, the habit stands, as it does among those that are solved.
  const auto merit = [&](const play::Way& option) {
    return std::pair{up * option.value.value_or(0), option.is_habit};
  };
  const auto most = merit(*std::ranges::max_element(options, {}, merit));
  Json list = Json::array();
  for (const play::Way& option : options) {
    list.push_back({{"id", option.id},
                    {"words", option.words},
                    {"value", number_or_null(option.value)},
                    {"error", number_or_null(option.error)},
                    {"share", option.chance},
                    {"best", option.error ? merit(option) == most : option.chance > 0},
                    {"habit", option.is_habit}});
  }
  return list;
}

std::string answer_play(const Request& request, const Library& library) {
  static LastSitting last;
  Fight fight = Inputs{request}.fight();
  if (!fights_battles(*fight.ruleset)) throw BadInput(no_battles(fight.ruleset->schema, "play"));
  if (fight.scenario.plays_best == PerSide<bool>{}) fight.scenario.plays_best.attacker = true;
  const Settings settings = std::exchange(fight.settings, {});
  const std::string key = all_but_the_moves(request, library);
  std::unique_ptr<Sitting> sitting = last.take_if(key, fight.scenario);
  if (!sitting)
    sitting = std::make_unique<Sitting>(Sitting{key, fight, {*fight.ruleset, fight.scenario, settings}});

  play::Walkthrough& walkthrough = sitting->walkthrough;
  const play::Position position = position_after(walkthrough, request.nodes("taken"), settings);
  const Side side = position.choice ? position.choice->side : Side::attacker;
  const MetricInfo goal = walkthrough.goal().metric_for(side);
  Json reply{{"method", name_of(walkthrough.is_solved() ? Method::exact : Method::simulate)},
             {"goal",
              {{"name", goal.name}, {"label", goal.label}, {"is_chance", goal.quantity == Quantity::chance}}},
             {"value", number_or_null(walkthrough.value_at(position))}};
  reply.update(story_of(walkthrough, position));
  const std::vector<play::Way> ways = walkthrough.ways_from(position, settings);
  if (position.choice) {
    reply.update({{"next", "choice"},
                  {"side", name_of(side)},
                  {"unit", position.choice->unit},
                  {"options", options_json(ways, walkthrough.goal(), side)}});
  } else if (position.next == play::Position::Next::roll) {
    reply["next"] = "roll";
    for (const play::Way& way : ways)
      reply["ways"].push_back({{"id", way.id},
                               {"words", way.words},
                               {"chance", way.chance},
                               {"value", number_or_null(way.value)}});
  } else {
    reply.update(
        {{"next", "end"}, {"outcome", position.outcome ? Json(name_of(*position.outcome)) : Json()}});
  }
  // A file on the disk may have changed by the next request.
  if (!request.caller().front_end.reads_files) last.keep(std::move(sitting));
  return json_text(reply);
}

}  // namespace

PageRoute play_route() {
  return {
      "play",
      {{.options = {scenario_operand().option, {.name = "taken", .takes = Takes::whole, .repeats = true}}},
       input_options(),
       fight_options(),
       method_options()},
      answer_play};
}

}  // namespace battlecalc::commands
