#include "framework/engine/play/lessons.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "framework/engine/play/wording.hpp"

namespace battlecalc::play {
namespace {

/// Fits rules to lessons, as a decision stump is fitted: by trying each fact's every threshold.
class RuleFitter {
 public:
  RuleFitter(std::span<const Lesson> lessons, std::span<const Fact> known, double caution)
      : lessons_(lessons), known_(known), caution_(caution) {}

  std::vector<Playbook::Rule> fit(const Playbook& playbook) && {
    constexpr std::size_t most_rules = 8;
    for (const Lesson& lesson : lessons_) note_changes(lesson, playbook);
    for (Group& group : groups_) fit_group(group);
    std::ranges::stable_sort(found_, std::greater{}, &Found::score);
    std::vector<Playbook::Rule> rules;
    for (std::size_t index = 0; index < found_.size() && rules.size() < most_rules; ++index) {
      // Those that score the same change the same decisions.
      if (index == 0 || found_[index].score != found_[index - 1].score) rules.push_back(found_[index].rule);
    }
    return rules;
  }

 private:
  struct Change {
    const Lesson* lesson;
    double gain;
  };

  /// A rule with no bounds, and what it would change.
  struct Group {
    Playbook::Rule rule;
    std::vector<Change> changes;
  };

  struct Found {
    Playbook::Rule rule;
    double score;
  };

  struct Tally {
    double sum = 0;
    double squares = 0;

    void add(double gain) {
      sum += gain;
      squares += gain * gain;
    }
  };

  double score_of(const Tally& tally) const { return tally.sum - caution_ * std::sqrt(tally.squares); }

  std::size_t number_of(const Deed& deed) {
    const auto found = std::ranges::find(deeds_, deed);
    if (found != deeds_.end()) return static_cast<std::size_t>(found - deeds_.begin());
    deeds_.push_back(deed);
    return deeds_.size() - 1;
  }

  void note_changes(const Lesson& lesson, const Playbook& playbook) {
    const Situation& situation = lesson.situation;
    const std::size_t taken = lesson.taken_by(playbook, known_);
    const Deed& usual = situation.options[taken].deed;
    for (std::size_t index = 0; index < situation.options.size(); ++index) {
      const Deed& deed = situation.options[index].deed;
      if (deed == usual || playbook.aim(situation, deed) != index) continue;
      // Changes that each lose nothing may lose together, so a rule that makes fewer is tried too.
      constexpr double for_a_change = 1e-7;
      const Change change{&lesson,
                          lesson.weight * (lesson.worths[index] - lesson.worths[taken] - for_a_change)};
      for (const int entry : {-1, situation.entry}) {
        // To pass means nothing without what is passed up.
        if (deed.action != nullptr) group_of(entry, deed, nullptr).changes.push_back(change);
        group_of(entry, deed, &usual).changes.push_back(change);
      }
    }
  }

  Group& group_of(int entry, const Deed& deed, const Deed* in_place_of) {
    const std::size_t number = number_of(deed);
    const auto [place, is_new] = places_.try_emplace(
        {entry, number, in_place_of != nullptr ? number_of(*in_place_of) + 1 : 0}, groups_.size());
    if (is_new)
      groups_.push_back({{entry, deed, in_place_of ? std::optional{*in_place_of} : std::nullopt, {}}, {}});
    return groups_[place->second];
  }

  /// Raises `score` to that of the bound that it gives.
  std::optional<Playbook::Bound> best_bound(std::vector<Change>& changes, double& score) const {
    std::optional<Playbook::Bound> best;
    for (std::size_t fact = 0; fact < known_.size(); ++fact) {
      const auto value = [&](const Change& change) { return change.lesson->facts[fact]; };
      if (std::ranges::adjacent_find(changes, std::not_equal_to{}, value) == changes.end()) continue;
      std::ranges::stable_sort(changes, {}, value);
      for (const bool is_at_most : {true, false}) {
        Tally tally;
        for (std::size_t index = 0; index + 1 < changes.size(); ++index) {
          tally.add(changes[index].gain);
          if (value(changes[index]) == value(changes[index + 1]) || score_of(tally) <= score * (1 + 1e-9))
            continue;
          score = score_of(tally);
          best = {known_[fact], value(changes[index]), is_at_most};
        }
        std::ranges::reverse(changes);
      }
    }
    return best;
  }

  void fit_group(Group& group) {
    constexpr std::size_t most_bounds = 2;
    constexpr double for_each_bound = 0.9;  // A longer rule has to earn its length.
    Tally all;
    for (const Change& change : group.changes) all.add(change.gain);
    double score = std::max(0.0, score_of(all));
    if (score > 0) found_.push_back({group.rule, score});
    for (double share = for_each_bound; group.rule.when.size() < most_bounds; share *= for_each_bound) {
      const std::optional<Playbook::Bound> bound = best_bound(group.changes, score);
      if (!bound) return;
      group.rule.when.push_back(*bound);
      found_.push_back({group.rule, share * score});
      const auto fact = static_cast<std::size_t>(std::ranges::find(known_, bound->fact) - known_.begin());
      std::erase_if(group.changes,
                    [&](const Change& change) { return !bound->holds(change.lesson->facts[fact]); });
    }
  }

  std::span<const Lesson> lessons_;
  std::span<const Fact> known_;
  double caution_;
  std::vector<Deed> deeds_;
  std::map<std::tuple<int, std::size_t, std::size_t>, std::size_t> places_;
  std::vector<Group> groups_;
  std::vector<Found> found_;
};

/// Those between which there has been a choice.
struct Rivals {
  explicit Rivals(std::span<const Lesson> lessons) {
    for (const Lesson& lesson : lessons) {
      const std::vector<Situation::Offered>& options = lesson.situation.options;
      for (std::size_t index = 1; index < options.size(); ++index) {
        const Situation::Offered& option = options[index];
        if (option.target < 0 || option.deed != options[index - 1].deed) continue;
        (option.is_at_enemy ? has_enemies : has_allies) = true;
        if (option.target_entry != options[index - 1].target_entry)
          entries.insert({option.target_entry, options[index - 1].target_entry});
      }
    }
  }

  std::set<int> entries;
  bool has_enemies = false;
  bool has_allies = false;
};

}  // namespace

Lesson::Lesson(const battle::Machine& machine, const battle::Decision& decision, std::span<const Fact> known)
    : worths(decision.options.size()), shares(decision.options.size()) {
  situation.read(machine, decision);
  const auto name_of_unit = [&](int unit) {
    return name_of_entry(machine.program, machine.state.entry_of(unit));
  };
  for (std::size_t option = 0; option < decision.options.size(); ++option)
    situation.options[option].deed.words = deed_in_words(machine, decision, option, name_of_unit);
  for (const Fact& fact : known) facts.push_back(fact.value(machine, decision.unit));
}

std::size_t Lesson::taken_by(const Playbook& playbook, std::span<const Fact> known) const {
  const auto value_of = [&](const Fact& fact) {
    return facts[static_cast<std::size_t>(std::ranges::find(known, fact) - known.begin())];
  };
  return playbook.choose(situation, value_of).value_or(situation.habit);
}

std::vector<Playbook> with_another_rule(const Playbook& playbook, std::span<const Lesson> lessons,
                                        std::span<const Fact> known, double caution) {
  std::vector<Playbook> longer;
  for (Playbook::Rule& rule : RuleFitter{lessons, known, caution}.fit(playbook))
    longer.emplace_back(playbook).rules.push_back(std::move(rule));
  return longer;
}

std::vector<Playbook> with_a_deed_always(const Playbook& playbook, std::span<const Lesson> lessons,
                                         std::span<const Fact> known) {
  std::vector<std::pair<Playbook::Rule, double>> counted;
  for (const Lesson& lesson : lessons) {
    const Deed& usual = lesson.situation.options[lesson.taken_by(playbook, known)].deed;
    for (const Situation::Offered& option : lesson.situation.options) {
      if (option.deed == usual) continue;
      const Playbook::Rule rule{
          -1, option.deed, option.deed.action ? std::nullopt : std::optional{usual}, {}};
      auto same = std::ranges::find_if(counted, [&](const auto& each) {
        return each.first.deed == rule.deed && each.first.in_place_of == rule.in_place_of;
      });
      if (same == counted.end()) same = counted.insert(same, {rule, 0});
      same->second += lesson.weight;
    }
  }
  std::ranges::stable_sort(counted, std::greater{}, &std::pair<Playbook::Rule, double>::second);
  std::vector<Playbook> longer;
  for (auto& [rule, count] : counted) longer.emplace_back(playbook).rules.push_back(std::move(rule));
  return longer;
}

std::vector<Playbook> with_other_targets(const Playbook& playbook, std::span<const Lesson> lessons) {
  const Rivals rivals{lessons};
  std::vector<Playbook> changed;
  for (const Pick pick : {Pick::weakest, Pick::strongest, Pick::first, Pick::last}) {
    if (rivals.has_enemies && playbook.at_enemies != pick) changed.emplace_back(playbook).at_enemies = pick;
    if (rivals.has_allies && playbook.at_allies != pick && pick >= Pick::weakest)
      changed.emplace_back(playbook).at_allies = pick;
  }
  for (const int entry : rivals.entries) {
    if (!playbook.targets.empty() && playbook.targets.front() == entry) continue;
    std::vector<int>& targets = changed.emplace_back(playbook).targets;
    const bool is_new = std::erase(targets, entry) == 0;
    targets.insert(targets.begin(), entry);
    if (is_new && !playbook.targets.empty()) changed.emplace_back(playbook).targets.push_back(entry);
  }
  return changed;
}

}  // namespace battlecalc::play
