#include "framework/engine/play/walkthrough.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "framework/document/text.hpp"
#include "framework/engine/play/search.hpp"
#include "framework/engine/play/trials.hpp"
#include "framework/engine/play/weighing.hpp"
#include "framework/engine/play/wording.hpp"

namespace battlecalc::play {

/// Runs the step that a position is at, with the decisions that have been made there.
class Walkthrough::Rehearsal final : private Step {
 public:
  Rehearsal(const Walkthrough& owner, const Position& position)
      : owner_(owner),
        machine_(owner.machine()),
        position_(position),
        random_(owner.seed_, position.progress.steps) {
    for (const Side side : both_sides)
      machine_.chooser.tactics[side] = [this](const battle::Decision& decision) { return decide(decision); };
    machine_.chooser.go_through_paths(this);
  }
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal() override {
    machine_.narrator = nullptr;
    machine_.chooser.tactics = {};
    machine_.chooser.go_through_paths(nullptr);
  }

  void run(battle::Narrator* narrator = nullptr) {
    made_ = 0;
    machine_.load(position_.block);
    machine_.progress = position_.progress;
    machine_.narrator = narrator;
    machine_.step();
  }
  void roll() { machine_.chooser.roll_with(random_); }

  /// The chance of each path, unless there is a choice to make first. Throws Refusal for far too many.
  std::vector<double> chances() {
    constexpr std::size_t most_paths = 5000;
    std::vector<double> all;
    do {
      run();
      all.push_back(machine_.chooser.chance());
      if (all.size() > most_paths && !owner_.game_) throw Refusal("a roll has too many ways");
    } while (!asked && machine_.chooser.next_path());
    return all;
  }

  std::optional<Position::Choice> asked;  ///< The first decision that has not been made.

 private:
  double draw(std::string_view /*why*/) override { return random_.uniform(); }
  void take(const Effort& /*effort*/, std::span<const double> /*chances*/,
            const Follower& /*follow*/) override {}
  void charge(double work) override {
    constexpr double most_work = 2e7;
    if (!owner_.game_ && (work_ += work) > most_work) throw Refusal("a roll has too many ways");
  }

  std::optional<std::size_t> decide(const battle::Decision& decision) {
    const std::size_t count = decision.options.size();
    if (count == 1) return owner_.game_ ? std::optional<std::size_t>{0} : std::nullopt;
    // The step then ends where the solver's does.
    machine_.has_struck = true;
    machine_.chooser.chosen[decision.side].count = count;
    if (made_ == position_.decided.size()) {
      if (!asked) ask(decision);
      return decision.habit;
    }
    const Position::Decided& decided = position_.decided[made_++];
    if (machine_.narrator != nullptr) {
      machine_.narrator->say(decision.unit, decided.line);
      machine_.narrator->landed();
    }
    return decided.option < count ? decided.option : std::nullopt;
  }

  void ask(const battle::Decision& decision) {
    // A unit that this step has summoned is not in the position's log yet.
    const auto name_of_unit = [&](int unit) {
      return unit < machine_.program.cast.listed()
                 ? position_.narrator->name_of(unit)
                 : name_of_entry(machine_.program, machine_.state.entry_of(unit));
    };
    asked = {decision.side,
             name_of_unit(decision.unit),
             {},
             owner_.playbooks_[decision.side].tactic_for(machine_)(decision)};
    for (std::size_t index = 0; index < decision.options.size(); ++index) {
      asked->options.push_back({.id = index,
                                .words = option_in_words(machine_, decision, index, name_of_unit),
                                .chance = index == asked->by_book.value_or(decision.habit) ? 1.0 : 0.0,
                                .is_habit = index == decision.habit});
    }
  }

  const Walkthrough& owner_;
  battle::Machine& machine_;
  const Position& position_;
  Random random_;
  std::size_t made_ = 0;
  double work_ = 0;
};

Walkthrough::Walkthrough(const Ruleset& ruleset, const Scenario& scenario, const Settings& settings,
                         const BestPlay* known)
    : goal_(ruleset, scenario), seed_(settings.seed) {
  const auto rules = known != nullptr && known->program ? known->program->rules : combat_of(ruleset);
  // Units keep their names only if they do not change places.
  const auto program = std::make_shared<const battle::Program>(
      rules, scenario, battle::Purpose{.short_cuts = {.swaps = false}, .narrates = true});
  require_few_enough_units(*program);
  if (known != nullptr && known->program && !known->game) {
    playbooks_ = known->playbooks;
  } else {
    try {
      game_ = solve_game(program, goal_, settings);
    } catch (const Refusal&) {
      playbooks_ =
          search_playbooks(std::make_shared<const battle::Program>(rules, scenario), goal_, settings);
    }
  }
  walker_ = game_ ? std::shared_ptr<battle::BattleWalker>{game_, game_->walker.get()}
                  : std::make_shared<battle::BattleWalker>(program, std::nullopt);
}

Position Walkthrough::start() {
  walker_->start();
  const std::span<const double> block = machine().save();
  Position position{.block = {block.begin(), block.end()},
                    .node = game_ ? std::optional<NodeId>{0} : std::nullopt,
                    .narrator = std::make_shared<battle::Narrator>(machine())};
  advance(position);
  return position;
}

/// With no path, the step is rolled.
void Walkthrough::commit(Position& position, std::optional<std::size_t> path) {
  if (position.narrator.use_count() > 1)
    position.narrator = std::make_shared<battle::Narrator>(*position.narrator);
  {
    Rehearsal rehearsal{*this, position};
    for (std::size_t skipped = 0; skipped < path.value_or(0); ++skipped) {
      rehearsal.run();
      machine().chooser.next_path();
    }
    if (!path) rehearsal.roll();
    rehearsal.run(position.narrator.get());
  }
  position.progress = machine().progress;
  position.decided.clear();
  if (game_) position.node = game_->graph().find(walker_->key_of_machine());
  const std::span<const double> block = machine().save();
  position.block.assign(block.begin(), block.end());
}

void Walkthrough::advance(Position& position) {
  constexpr std::size_t most_ways = 200;
  const int most_steps = 500 + 50 * machine().program.cast.listed();
  position.choice.reset();
  position.next = Position::Next::end;
  for (int steps = 0; steps < most_steps; ++steps) {
    machine().load(position.block);
    if (machine().is_over()) {
      position.outcome = walker_->judge(walker_->key_of_machine()).outcome;
      return;
    }
    try {
      Rehearsal rehearsal{*this, position};
      position.chances = rehearsal.chances();
      position.choice = std::move(rehearsal.asked);
    } catch (const Refusal&) {
      position.chances.clear();  // If the cause is not the number of ways, rolling meets it again.
    }
    if (position.choice) {
      position.next = Position::Next::choice;
      return weigh_exactly(position);
    }
    const std::size_t ways = position.chances.size();
    if (ways > 1 && ways <= most_ways) {
      position.next = Position::Next::roll;
      return;
    }
    position.rests_on_the_seed = position.rests_on_the_seed || ways != 1;
    commit(position, ways > 0 ? std::optional{Random{~seed_, position.progress.steps}.pick(position.chances)}
                              : std::nullopt);
  }
}

void Walkthrough::weigh_exactly(Position& position) const {
  if (!position.node) return;
  Position::Choice& choice = position.choice.value();
  std::vector<std::size_t> made;
  for (const Position::Decided& decided : position.decided) {
    if (decided.side == choice.side) made.push_back(decided.option.value());
  }
  const Lesson lesson = weigh_decision(*game_, *position.node, choice.side, made).value();
  for (Way& option : choice.options) {
    option.chance = lesson.shares[option.id];
    option.value = goal_.seen_by(choice.side, lesson.worths[option.id]);
  }
}

std::string Walkthrough::line_for(const Position::Choice& choice, std::optional<std::size_t> taken) const {
  const auto words_of = [&](const Way& way) {
    return in_quotes(way.words) + (way.value ? " (" + goal_.in_words(*way.value) + ")" : "");
  };
  std::vector<std::string> others;
  for (const Way& way : choice.options) {
    if (way.id != taken) others.push_back(words_of(way));
  }
  constexpr std::size_t most_named = 5;
  const std::string rest = list_in_words(others, "and", most_named);
  return taken ? fmt::format("chooses {} over {}", words_of(choice.options[*taken]), rest)
               : "follows its habit, among " + rest;
}

void Walkthrough::take(Position& position, std::optional<std::size_t> id) {
  if (position.choice) {
    position.decided.push_back({position.choice->side, id, line_for(*position.choice, id)});
  } else {
    commit(position, id);
  }
  advance(position);
}

void Walkthrough::take_by_chance(Position& position, Random& random) {
  if (!position.choice) return take(position, random.pick(position.chances));
  if (!position.node) return take(position, position.choice->by_book);
  std::vector<double> shares;
  for (const Way& option : position.choice->options) shares.push_back(option.chance);
  take(position, random.pick(shares));
}

std::optional<double> Walkthrough::value_at(const Position& position) const {
  if (!position.node) return std::nullopt;
  return goal_.seen_by(Side::attacker, game_->worth(*position.node));
}

std::vector<Way> Walkthrough::sample_options(const Position& position, const Settings& settings) {
  constexpr std::size_t fewest_fights = 30;
  constexpr double usual_steps = 100;
  const std::size_t most_steps = 2000 + 100 * static_cast<std::size_t>(machine().program.cast.listed());
  const Position::Choice& choice = position.choice.value();
  std::vector<Way> options = choice.options;
  std::size_t made = 0;
  std::size_t tried = 0;
  for (const Side side : both_sides) {
    machine().chooser.tactics[side] = [&, by_book = playbooks_[side].tactic_for(machine())](
                                          const battle::Decision& decision) -> std::optional<std::size_t> {
      if (decision.options.size() == 1 || made > position.decided.size()) return by_book(decision);
      const auto option = made < position.decided.size() ? position.decided[made].option : tried;
      ++made;
      return option < decision.options.size() ? option : std::nullopt;
    };
  }
  std::vector<std::vector<double>> worths(options.size());
  const auto trials = static_cast<double>(settings.trials);
  double fights = 0;
  double steps = 0;
  while (worths.front().size() < fewest_fights || (fights < 2 * trials && steps < 2 * trials * usual_steps)) {
    stop_if_asked(settings);
    const Random dice{seed_ + 1, worths.front().size()};
    for (tried = 0; tried < options.size(); ++tried, ++fights) {
      made = 0;
      walker_->begin(dice);
      machine().load(position.block);
      walker_->play(most_steps);
      steps += static_cast<double>(walker_->progress().steps);
      worths[tried].push_back((choice.side == Side::attacker ? 1 : -1) * goal_.worth_of(walker_->finish({})));
    }
  }
  walker_->start();
  machine().chooser.tactics = {};
  for (Way& option : options) {
    const Estimate worth = Estimate::of(worths[option.id]);
    option.value = goal_.seen_by(choice.side, worth.mean);
    option.error = worth.error;
  }
  return options;
}

std::vector<Way> Walkthrough::ways_of_a_roll(const Position& position) {
  std::vector<Way> ways;
  std::vector<std::vector<double>> blocks;
  std::vector<std::string> rolls;
  for (std::size_t id = 0; id < position.chances.size(); ++id) {
    if (position.chances[id] <= 0) continue;
    Position after = position;
    take(after, id);
    std::vector<std::string> lines = lines_of(after, position.narrator->log.entries.size());
    // A roll that the log does not tell, such as one for who goes first, is known by what it leads to.
    if (lines.empty() && after.choice) {
      for (const Way& option : after.choice->options) lines.push_back(option.words);
      lines = {fmt::format("{} may {}", after.choice->unit, list_in_words(lines, "or"))};
    } else if (lines.empty()) {
      machine().load(after.block);
      lines = {after.narrator->name_of(machine().self) + " is next"};
    }
    const std::string words = fmt::format("{}", fmt::join(lines, "; "));
    std::size_t same = 0;
    while (same < ways.size() && (ways[same].words != words || blocks[same] != after.block)) ++same;
    if (same == ways.size()) {
      ways.push_back({.id = id, .words = words, .value = value_at(after)});
      blocks.push_back(std::move(after.block));
      rolls.push_back(fmt::format(
          "{}", fmt::join(std::span{after.narrator->rolls}.subspan(position.narrator->rolls.size()), ", ")));
    }
    ways[same].chance += position.chances[id];
  }
  // Ways that read alike are told apart by what was rolled.
  const std::vector<Way> told = ways;
  for (std::size_t index = 0; index < ways.size(); ++index) {
    if (!rolls[index].empty() && std::ranges::count(told, told[index].words, &Way::words) > 1)
      ways[index].words = capitalised(rolls[index]) + "; " + told[index].words;
  }
  return ways;
}

std::vector<Way> Walkthrough::ways_from(const Position& position, const Settings& settings) {
  if (position.next == Position::Next::roll) return ways_of_a_roll(position);
  if (!position.choice) return {};
  return position.node ? position.choice->options : sample_options(position, settings);
}

std::vector<Walkthrough::Fighter> Walkthrough::fighters_at(const Position& position) {
  machine().load(position.block);
  const battle::State& state = machine().state;
  std::vector<Fighter> fighters;
  for (const Side side : both_sides) {
    for (const int unit : state.line[side]) {
      fighters.push_back({position.narrator->name_of(unit), side, state.health(unit),
                          machine().kit(unit).full_health, position.narrator->standing_of(unit)});
    }
  }
  return fighters;
}

std::vector<std::string> Walkthrough::lines_of(const Position& position, std::size_t first) const {
  const FightLog& log = position.narrator->log;
  std::vector<std::string> lines;
  for (const FightLog::Entry& entry : std::span{log.entries}.subspan(first)) {
    std::string name;
    if (entry.actor)
      name = entry.unit ? log.units[*entry.unit].name
                        : position.narrator->name_of(static_cast<int>(*entry.actor));
    lines.push_back(name.empty() ? entry.words : name + ' ' + entry.words);
  }
  return lines;
}

FightLog Walkthrough::log(Random random, std::size_t most_lines) {
  constexpr std::size_t most_healths = 4'000'000;  // Each line has every unit's.
  const std::size_t lines =
      std::min(most_lines, most_healths / static_cast<std::size_t>(machine().program.cast.listed()));
  Position position = start();
  // Not every step has something to tell.
  while (position.next != Position::Next::end && position.narrator->log.entries.size() < lines &&
         position.progress.steps < 100 * most_lines) {
    take_by_chance(position, random);
  }
  machine().load(position.block);
  machine().progress = position.progress;
  machine().narrator = position.narrator.get();
  if (!machine().state.touched.empty()) machine().land();
  machine().narrator = nullptr;
  position.narrator->landed();
  FightLog told = std::move(position.narrator->log);
  told.entries.resize(std::min(told.entries.size(), position.outcome ? SIZE_MAX : lines));
  told.outcome = position.outcome;
  return told;
}

}  // namespace battlecalc::play
