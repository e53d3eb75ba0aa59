#include <fmt/format.h>

#include <algorithm>

#include "framework/document/names.hpp"
#include "rulesets/polytopia-game/assault.hpp"
#include "rulesets/polytopia-game/parts.hpp"

namespace battlecalc::polytopia_game {
namespace {

/// Collects the mistakes in one unit.
class UnitCheck {
 public:
  UnitCheck(const Scenario& scenario, Side side, std::size_t index, const Roster& roster,
            std::vector<Problem>& problems)
      : unit_(scenario.sides[side][index]),
        roster_(roster),
        combatant_(combatant_of(unit_, roster)),
        name_(unit_name(scenario, side, index)),
        path_(side == Side::attacker ? fmt::format("attacker.{}", index + 1) : "defender"),
        problems_(problems) {}

  void check_health() {
    const std::string& passenger = unit_.stats.text("passenger");
    if (find_passenger(roster_, passenger) == nullptr) {
      fail("passenger", fmt::format("cannot carry '{}': a passenger is a unit with health of its own{}",
                                    passenger, did_you_mean(passenger, passengers())));
    } else if (combatant_.max_health == 0) {
      fail("health", "needs a health: give 'unit', 'health' or 'max_health'");
    } else if (combatant_.start.health > combatant_.max_health) {
      fail("health", fmt::format("has health {}, above its maximum of {}; for more, give {}'max_health'",
                                 combatant_.start.health, combatant_.max_health,
                                 unit_.stats.flag("veteran") || is_static() ? "" : "'veteran' or "));
    }
    if (unit_.stats.flag("veteran") && is_static()) fail("veteran", "is static, so it cannot be a veteran");
  }

  void check_skills() {
    const Value* skills = unit_.stats.find("skills");
    if (skills == nullptr || std::ranges::any_of(roster_.units, [&](const Unit& unit) {
          return unit.stats.text("skills") == skills->text;
        })) {
      return;
    }
    std::vector<std::string> known;
    for (const Unit& unit : roster_.units) {
      std::ranges::move(skill_words(unit.stats.text("skills")), std::back_inserter(known));
    }
    for (const std::string& word : skill_words(skills->text)) {
      if (std::ranges::count(known, word) > 0) continue;
      fail("skills", fmt::format("has an unknown skill '{}'{}", word, did_you_mean(word, known)));
    }
  }

  void check_action() {
    if (combatant_.action == Action::stay) return;
    if (combatant_.attacks > 1 && !combatant_.has(Skill::doubleattack)) {
      fail("attacks", "lacks the doubleattack skill, so its attacks must be 1");
    }
    const char* action = name_of(combatant_.action);
    if (combatant_.has(Skill::infiltrate)) {
      fail("unit", "has the infiltrate skill, so it cannot attack a unit");
    } else if (!combatant_.is_able()) {
      fail("action", fmt::format("lacks the {0} skill, so its action cannot be {0}", action));
    } else if (combatant_.distance == 0) {
      fail("action", fmt::format("has a range of 0, so its action cannot be {}", action));
    } else if (combatant_.distance > combatant_.reach()) {
      fail("distance", fmt::format("is out of range: it can {} at a distance of {} at most, not {}", action,
                                   combatant_.reach(), combatant_.distance));
    }
  }

 private:
  bool is_static() const { return combatant_.has(Skill::never_veteran); }

  std::vector<std::string> passengers() const {
    std::vector<std::string> ids;
    for (const Unit& unit : roster_.units) {
      if (!carries_passenger(unit)) ids.push_back(unit.id);
    }
    return ids;
  }

  void fail(std::string_view key, std::string_view what) {
    problems_.push_back(
        {.message = fmt::format("{} {}", name_, what), .path = fmt::format("{}.{}", path_, key)});
  }

  const Unit& unit_;
  const Roster& roster_;
  Combatant combatant_;
  std::string name_;
  std::string path_;
  std::vector<Problem>& problems_;
};

}  // namespace

std::vector<Problem> check_scenario(const Scenario& scenario, const Roster& roster) {
  std::vector<Problem> problems;
  for (const Side side : both_sides) {
    for (std::size_t index = 0; index < scenario.sides[side].size(); ++index) {
      UnitCheck unit{scenario, side, index, roster, problems};
      unit.check_health();
      unit.check_skills();
      if (side == Side::attacker) unit.check_action();
    }
  }
  return problems;
}

std::vector<std::string> idle_stats(const Scenario& scenario) {
  std::vector<std::string> warnings;
  for (const Side side : both_sides) {
    for (std::size_t index = 0; index < scenario.sides[side].size(); ++index) {
      const Unit& unit = scenario.sides[side][index];
      const std::string name = unit_name(scenario, side, index);
      if (!carries_passenger(unit) && fold_name(unit.stats.text("passenger")) != "warrior") {
        warnings.push_back(fmt::format("{} has health of its own, so its passenger changes nothing", name));
      }
      if (side == Side::attacker && unit.stats.flag("frozen")) {
        warnings.push_back(
            fmt::format("{} is frozen but still acts here; 'action: stay' leaves it out", name));
      }
    }
  }
  for (const char* stat : {"action", "distance"}) {
    if (scenario.unit(Side::defender).stats.find(stat) == nullptr) continue;
    warnings.push_back(fmt::format("the defender's {} changes nothing; give it to an attacker", stat));
  }
  return warnings;
}

}  // namespace battlecalc::polytopia_game
