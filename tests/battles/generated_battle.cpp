#include "tests/battles/generated_battle.hpp"

#include <fmt/ranges.h>

#include <span>

#include "tests/battles/support.hpp"

namespace battlecalc::battle_tests {
namespace {

struct MenuItem {
  const char* text;
  bool follows_listed_order = false;  ///< It may favour a side, even when the sides act at once.
};

constexpr auto action_menu = std::to_array<MenuItem>({
    {"mend: {uses: 1, target: {side: allies, where: target.health < target.starting_health, least: "
     "target.health}, effects: {heal_target: d2}}"},
    {"raise: {uses: 1, target: {side: fallen_allies}, effects: {heal_target: 1}}"},
    {"flurry: {uses: 1, strikes: count_of(enemies), hit: d4 > fight.strike, damage: 1}"},
    {"blast: {uses: 1, target: {count: 2}, once: {force: d2}, hit: true, damage: force}"},
    {"curse: {uses: 1, target: last, damage: 0, effects: {when: hit, target.mark: 1}}"},
    {"frenzy: {when: fight.round > 2, damage: 3, effects: {when: not hit, harm_self: 1}}"},
    {"smash: {when: chance(50%), cooldown: 2, target: {most: target.speed}, damage: 2}"},
    {"brace: {when: self.mark > 0, cooldown: 3, target: self, effects: {self.mark: 0}}"},
    {"stun: {when: self.mark == 0, uses: 2, damage: 1, effects: {target.mark: 1, self.mark: 0}}"},
});

constexpr auto trigger_menu = std::to_array<MenuItem>({
    {"ambush: {event: fight_start, when: self.speed > 1, target: {least: target.health}, damage: 1}"},
    {"fester: {event: turn_end, when: self.mark > 0, effects: {harm_self: 1, self.mark: 0}}"},
    {"knit: {event: turn_start, uses: 1, when: self.health == 1, effects: {heal_self: 1}}"},
    {"cling: {event: fall, when: chance(50%), uses: 1, effects: {heal_self: 1}}"},
    {"camp: {event: rest, effects: {heal_self: d2}}"},
    {"burst: {event: fall, uses: 1, target: {count: 2}, hit: 50%, damage: 1}", true},
    {"counter: {event: struck, cooldown: 1}", true},
    {"riposte: {event: missed, uses: 1, damage: 1}", true},
});

constexpr std::array schedule_menu{"policy: rounds",
                                   "policy: rounds, ties: defender, attacks: self.speed, interleave: true",
                                   "policy: rounds, ties: coin, reroll: false",
                                   "policy: rounds, initiative: d2 + self.speed, limit: 3",
                                   "policy: rounds, follow_ups: count_of(allies) < count_of(enemies)",
                                   "policy: rounds, until: count_of(allies) < count_of(enemies)",
                                   "policy: simultaneous",
                                   "policy: timed, interval: self.speed",
                                   "policy: timed, interval: self.speed, ties: together"};
constexpr std::array pick_menu{"first", "last", "random", "weakest", "strongest"};

std::vector<std::string> some_of(std::span<const MenuItem> menu, Choices& choices, bool mirrored,
                                 bool timed) {
  std::vector<std::string> taken;
  for (const MenuItem& item : menu) {
    const bool counts_rounds = std::string_view{item.text}.find("fight.round") != std::string_view::npos;
    if (taken.size() < 2 && choices.one_in(5) && !(mirrored && item.follows_listed_order) &&
        !(timed && counts_rounds))
      taken.emplace_back(item.text);
  }
  return taken;
}

std::vector<std::string> some_entries(Choices& choices, int units) {
  std::vector<std::string> entries;
  while (units > 0) {
    const int count = choices.from(1, units);
    const int health = choices.from(2, 3);
    entries.push_back(fmt::format("health: {}, speed: {}, count: {}", health, choices.from(1, 2), count));
    units -= count;
  }
  return entries;
}

}  // namespace

GeneratedBattle::GeneratedBattle(unsigned seed, bool mirrored) {
  Choices choices{seed};
  const std::string schedule = mirrored ? "policy: simultaneous" : choices.among(schedule_menu);
  const bool timed = schedule.starts_with("policy: timed");
  keys = {"stats: {health: whole, speed: whole}",
          "status: {mark: 0}",
          "metrics: {unmarked: {at_end: 'count_of(allies, it.mark == 0)'}}",
          "schedule: {" + schedule + "}",
          choices.among(std::array{"hit: 75%", "hit: d4 + self.speed >= 4"}),
          choices.among(std::array{"damage: d2", "damage: 2 + target.mark", "damage: count_of(allies)"})};
  if (mirrored ? seed % 2 == 1 : choices.one_in(4)) {
    keys.emplace_back(
        choices.among(std::array{"effects: {when: not hit, target.mark: 1}",
                                 "effects: [{when: hit, target.mark: 1}, {when: not hit, self.mark: 0}]",
                                 "effects: {target.mark: 1 - target.mark, heal_self: self.mark}"}));
  }
  if (choices.one_in(4)) keys.emplace_back("target: {most: target.speed}");
  actions = some_of(action_menu, choices, mirrored, timed);
  triggers = some_of(trigger_menu, choices, mirrored, timed);
  if (choices.one_in(4)) {
    triggers.push_back(fmt::format("storm: {{event: {}, when: self.health > 1, effects: {{harm_self: 1}}}}",
                                   timed ? "tick, every: 2" : "round_end"));
  }
  if (mirrored && seed % 2 == 0) actions = {action_menu[0].text};
  if (mirrored && seed % 4 == 1) actions.clear();

  // The states multiply, so a battle with much in it gets fewer units or rules.
  if (!mirrored && choices.one_in(4)) waves = 2;
  const bool is_involved =
      waves > 0 || actions.size() + triggers.size() > 2 || schedule.find("coin") != std::string::npos;
  if (mirrored || waves > 0) keep_one_of_each();
  const bool is_duel = seed % 4 == 3;
  attackers = some_entries(choices, is_duel ? 1 : 2);
  defenders = mirrored ? attackers : some_entries(choices, is_involved || is_duel ? 1 : 2);
  const char* pick = choices.among(pick_menu);
  tactics = fmt::format("attacker: {}, defender: {}", pick, mirrored ? pick : choices.among(pick_menu));
}

void GeneratedBattle::keep_one_of_each() {
  if (actions.size() > 1) actions.erase(actions.begin() + 1, actions.end());
  if (triggers.size() > 1) triggers.erase(triggers.begin() + 1, triggers.end());
}

std::string GeneratedBattle::text() const {
  const auto side = [](const std::vector<std::string>& entries) {
    return fmt::format("[{{{}}}]", fmt::join(entries, "}, {"));
  };
  const std::vector all_waves(static_cast<std::size_t>(waves), side(defenders));
  return fmt::format(
      "ruleset:\n  {}\n  actions: {{{}}}\n  triggers: {{{}}}\ntactics: {{{}}}\nattacker: {}\n{}\n",
      fmt::join(keys, "\n  "), fmt::join(actions, ", "), fmt::join(triggers, ", "), tactics, side(attackers),
      waves == 0 ? "defender: " + side(defenders) : fmt::format("waves: [{}]", fmt::join(all_waves, ", ")));
}

}  // namespace battlecalc::battle_tests
