#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "framework/battle/machine/narrator.hpp"
#include "framework/engine/play/best_play.hpp"
#include "framework/engine/play/way.hpp"

namespace battlecalc::play {

/// Where a fight has got to: a choice, a roll, or its end.
struct Position {
  enum class Next { choice, roll, end };

  struct Choice {
    Side side;
    std::string unit;
    std::vector<Way> options;            ///< With values only if the fight is solved.
    std::optional<std::size_t> by_book;  ///< In a fight that is not: what the playbook takes.
  };

  /// A decision that has been made, and waits for the others that are made at the same time.
  struct Decided {
    Side side;
    std::optional<std::size_t> option;
    std::string line;
  };

  Next next = Next::end;
  std::optional<Choice> choice{};
  std::vector<double> chances{};     ///< Of a roll's ways.
  std::optional<Outcome> outcome{};  ///< Empty at the end of what is told of a fight that goes on for ever.
  bool rests_on_the_seed = false;    ///< A roll on the way had too many ways to list.
  std::vector<double> block{};       ///< The machine's.
  std::optional<NodeId> node{};      ///< In the solved game.
  std::vector<Decided> decided{};
  Progress progress{};
  std::shared_ptr<battle::Narrator> narrator{};  ///< Positions share it until one of them moves on.
};

/// Takes a fight a choice or a roll at a time, tells it, and says what each option is worth.
class Walkthrough {
 public:
  struct Fighter {
    std::string name;
    Side side;
    double health;
    double full_health;
    Standing standing;
  };

  /// The ruleset must fight battles. If `known` has had to search, this does not search again.
  Walkthrough(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
              const BestPlay* known = nullptr);

  const Goal& goal() const { return goal_; }
  bool is_solved() const { return game_ != nullptr; }
  std::size_t bytes() const { return walker_->bytes() + (game_ ? 2 * game_->graph().bytes() : 0); }

  Position start();
  /// Takes the way with this id, which must be one of its own. With none, a choice is left to the habit.
  void take(Position& position, std::optional<std::size_t> id);
  /// Rolls, or chooses as best play does.
  void take_by_chance(Position& position, Random& random);

  /// A choice's options, which are sampled if the fight is not solved; or a roll's ways, with their words.
  std::vector<Way> ways_from(const Position& position, const Settings& settings);
  /// The goal as the attacker sees it, if the fight is solved.
  std::optional<double> value_at(const Position& position) const;
  std::vector<Fighter> fighters_at(const Position& position);
  /// Whole sentences, from this line of its log on.
  std::vector<std::string> lines_of(const Position& position, std::size_t first = 0) const;

  /// One fight under best play.
  FightLog log(Random random, std::size_t most_lines);

 private:
  class Rehearsal;

  battle::Machine& machine() const { return walker_->machine(); }
  void advance(Position& position);
  void commit(Position& position, std::optional<std::size_t> path);
  void weigh_exactly(Position& position) const;
  std::vector<Way> sample_options(const Position& position, const Settings& settings);
  std::vector<Way> ways_of_a_roll(const Position& position);
  std::string line_for(const Position::Choice& choice, std::optional<std::size_t> taken) const;

  Goal goal_;
  std::uint64_t seed_;
  std::shared_ptr<const SolvedGame> game_;
  PerSide<Playbook> playbooks_;
  std::shared_ptr<battle::BattleWalker> walker_;  ///< The game's, if there is one.
};

}  // namespace battlecalc::play
