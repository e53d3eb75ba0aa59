#include "apps/cli/examples.hpp"

#include <map>

namespace battlecalc::cli {

std::vector<Example> first_examples() {
  return {{"See which games there are", "battlecalc list"},
          {"Start a scenario, to fill in with your own numbers", "battlecalc new polytopia > duel.yaml"},
          {"Find out who wins it", "battlecalc run duel.yaml"}};
}

std::vector<Example> examples_of(const std::string& command) {
  static const std::map<std::string, std::vector<Example>> examples{
      {"run",
       {{"Who wins, and why", "battlecalc run duel.yaml --explain"},
        {"What one change would do", "battlecalc run duel.yaml --set attacker.attack=5"},
        {"A million sampled fights, for another program to read",
         "battlecalc run duel.yaml --method simulate --trials 1e6 --format json"},
        {"A fight with no file",
         "battlecalc run --ruleset polytopia-game --attacker \"archer 7, catapult\" --defender giant"}}},
      {"compare",
       {{"Which loadout", "battlecalc compare sword.yaml bow.yaml"},
        {"How three games' combat differs",
         "battlecalc compare --rulesets theresmore,polytopia,cursebreaker"}}},
      {"sweep",
       {{"How the odds grow with attack", "battlecalc sweep duel.yaml --vary attacker.attack=40..80:5"},
        {"A grid, for a spreadsheet",
         "battlecalc sweep duel.yaml --vary attacker.attack=40..80:5 --vary defender.defence=10,20,30 "
         "--format csv"},
        {"Which stat to raise", "battlecalc sweep duel.yaml --weights"}}},
      {"solve",
       {{"The attack needed to win nine fights in ten",
         "battlecalc solve duel.yaml --for attacker.attack --target \"attacker_win>=90%\""},
        {"The toughest enemy that is an even fight, in steps of 5",
         "battlecalc solve duel.yaml --for defender.health --target \"attacker_win>=50%\" "
         "--range 5..500:5"}}},
      {"matrix",
       {{"Which unit is too strong", "battlecalc matrix units.csv --ruleset polytopia --both-orders"},
        {"What each unit should cost", "battlecalc matrix units.csv --ruleset polytopia --budget 40"},
        {"Which enemy to farm", "battlecalc matrix player.yaml --against enemies.csv --rank kills_per_hour"},
        {"Which armies can be beaten now",
         "battlecalc matrix --ruleset theresmore-game --attacker \"spearman 40, archer 60\""}}},
      {"best",
       {{"The best gear that 100 buys", "battlecalc best hero.yaml --gear attacker --budget 100"},
        {"The army that wins with the fewest losses",
         "battlecalc best siege.yaml --army attacker --budget 60 --minimise attacker_losses"}}},
      {"plan",
       {{"In what order should these three attack?",
         R"(battlecalc plan --ruleset polytopia-game --attacker "archer 7, catapult, warrior veteran" )"
         R"(--defender "giant 31 walls")"},
        {"How few soldiers can clear this hideout?",
         R"(battlecalc plan --ruleset theresmore-game --attacker "archer 30, spearman 20" )"
         R"(--defender ancient_hideout --fewest)"}}},
      {"list", {{"Every game, with a line on each", "battlecalc list"}}},
      {"describe",
       {{"What a scenario may say", "battlecalc describe polytopia"},
        {"A schema with which an editor completes and checks scenarios",
         "battlecalc describe polytopia --format json --output polytopia.schema.json"}}},
      {"new",
       {{"A scenario for a game that exists", "battlecalc new polytopia > duel.yaml"},
        {"A game of your own", "battlecalc new --ruleset my-game > my-game.yaml"},
        {"A scenario for that", "battlecalc new my-game.yaml > my-duel.yaml"}}},
      {"check",
       {{"A scenario", "battlecalc check duel.yaml"},

        {"A game of your own, and its checks", "battlecalc check my-game.yaml"}}},
      {"serve",
       {{"Every built-in game, in a browser", "battlecalc serve"},
        {"Your own game and its units", "battlecalc serve my-game.yaml my-units.csv"},
        {"For a phone on the same network", "battlecalc serve --host 0.0.0.0"}}},
      {"generate", {{"Completion in this shell", "source <(battlecalc generate bash)"}}},
  };
  return examples.contains(command) ? examples.at(command) : std::vector<Example>{};
}

}  // namespace battlecalc::cli
