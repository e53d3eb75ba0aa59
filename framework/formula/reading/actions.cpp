#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/reading/parts.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/policy/combat/turn_rules.hpp"
#include "framework/policy/compose.hpp"

namespace battlecalc::formula {
namespace {

/// In the order of `Event`, `Aim` and `Pick`.
constexpr std::array<std::string_view, 11> event_names{
    "fight_start", "round_start", "round_end", "turn_start", "turn_end", "attacked",
    "struck",      "missed",      "fall",      "tick",       "rest"};
constexpr std::array<std::string_view, 5> aim_names{"enemies", "allies", "self", "fallen_allies",
                                                    "any_allies"};
constexpr std::array<std::string_view, 5> pick_names{"first", "last", "random", "weakest", "strongest"};

/// Reads one action or trigger, or what the plain attack has in common with them.
class ActionReader {
 public:
  ActionReader(std::string name, Compilation& compilation)
      : name_(std::move(name)), compilation_(compilation) {}

  std::optional<Term> term(const Node* node, const Need& need) {
    return node != nullptr ? std::optional{term_of(bind(*node, need))} : std::nullopt;
  }

  Targets read_target(const Node& node) {
    Targets targets;
    if (!node.is_map()) {
      std::vector<std::string_view> words{pick_names.begin(), pick_names.end()};
      words.insert(words.end(), aim_names.begin(), aim_names.end());
      const std::size_t choice = compilation_.read_choice(node, words);
      if (choice < pick_names.size()) return {.pick = static_cast<Pick>(choice)};
      return {.side = static_cast<Aim>(choice - pick_names.size())};
    }
    const Section section{
        node, "a target", {"side", "where", "least", "most", "pick", "count"}, compilation_};
    if (const Node* side = section["side"])
      targets.side = static_cast<Aim>(compilation_.read_choice(*side, aim_names));
    if (const Node* pick = section["pick"])
      targets.pick = static_cast<Pick>(compilation_.read_choice(*pick, pick_names));
    targets.where = term(section["where"], {Kind::condition});
    targets.least = term(section["least"], {});
    targets.most = term(section["most"], {});
    if (targets.least && targets.most)
      compilation_.problems.add("give 'least' or 'most', not both", section["most"]->key_where);
    const Node* count = section["count"];
    if (count != nullptr && fold_name(count->text) == "all" && !compilation_.lets.contains("all")) {
      targets.count = Term{"all", [](const Context&) { return 1e9; }};
    } else {
      targets.count = term(count, {Kind::number});
    }
    return targets;
  }

  Action read(const Node& node, bool is_trigger, const Section& file, const DuelSlots& base,
              const DuelSlots& duel) {
    std::vector<std::string> keys{"when",   "uses", "per_round", "cooldown", "strikes", "once",
                                  "target", "crit", "hit",       "damage",   "effects", "verb"};
    keys.emplace_back(is_trigger ? "event" : "interval");
    if (is_trigger) keys.emplace_back("every");
    const Section section{node, (is_trigger ? "the trigger " : "the action ") + in_quotes(name_), keys,
                          compilation_};
    Action action{.name = name_};
    read_occasion(section, is_trigger, duel, action);
    action.when = term(section["when"], {.kind = Kind::condition, .may_roll = true});
    action.uses = term(section["uses"], {.stage = Stage::before_fight});
    action.per_round = term(section["per_round"], {.stage = Stage::before_fight});
    action.cooldown = term(section["cooldown"], {.kind = Kind::number, .may_roll = true});
    action.interval = term(section["interval"], {Kind::number});
    if (const Node* verb = section["verb"]) action.verb = compilation_.read_text(*verb);
    if (const Node* target = section["target"]) action.target = read_target(*target);
    for (const Node& entry : compilation_.entries(section["once"])) {
      const Formula roll = bind(entry, {.may_roll = true});
      once_.push_back({compilation_.name_of(entry), roll.expr().kind});
      action.once.emplace_back(once_.back().name, term_of(roll));
    }
    action.strikes = term(section["strikes"], {.may_roll = true});
    read_blow(section, file, aim_of(action, duel) == Aim::enemies ? &base : nullptr, action);
    return action;
  }

 private:
  Formula bind(const Node& node, const Need& need) {
    const std::string label = name_.empty() ? node.key : name_ + '.' + node.key;
    return bind_alone(compilation_.read_formula(node, label), need, compilation_, once_);
  }

  void read_occasion(const Section& section, bool is_trigger, const DuelSlots& duel, Action& action) {
    const combat::TurnRules* turns = combat::turn_rules_in(duel);
    const bool has_rounds = turns != nullptr && !turns->interval;
    const auto refuse = [&](const Node* node, const char* message) {
      compilation_.problems.add(message, node->key_where);
    };
    if (has_rounds && section["interval"] != nullptr)
      refuse(section["interval"], "'interval' needs a timed schedule; between rounds, use 'cooldown'");
    if (turns != nullptr && turns->interval && section["per_round"] != nullptr)
      refuse(section["per_round"], "a timed schedule has no rounds; use 'cooldown'");
    const Node* event = is_trigger ? section.required("event") : nullptr;
    if (event == nullptr) return;

    const std::size_t mistakes = compilation_.problems.size();
    action.event = static_cast<Event>(compilation_.read_choice(*event, event_names));
    if (compilation_.problems.size() > mistakes) return;
    const bool ticks = action.event == Event::tick;
    action.every = term(ticks ? section.required("every") : nullptr, {Kind::number, Stage::before_fight});
    if (!ticks && section["every"] != nullptr) refuse(section["every"], "'every' is only for the event tick");
    if (ticks && has_rounds)
      refuse(event, "the event tick needs a timed schedule; with rounds, use round_end");
    if (turns != nullptr && turns->interval &&
        (action.event == Event::round_start || action.event == Event::round_end)) {
      refuse(event, "a timed schedule has no rounds; use the event tick, with 'every'");
    }
  }

  /// `plain` is set if the blow takes from the plain attack what it does not give itself.
  void read_blow(const Section& section, const Section& file, const DuelSlots* plain, Action& action) {
    const auto part = [&](std::string_view key) {
      return section[key] != nullptr || plain == nullptr ? section[key] : file[key];
    };
    DuelSlots blow = plain != nullptr ? *plain : harmless_blow();
    blow.actions.clear();
    Binder attack{compilation_, once_};
    compile_blow({part("crit"), part("hit"), part("damage"), part("effects"), plain != nullptr}, attack,
                 compilation_, blow);
    if (section["hit"] != nullptr) action.words += ' ' + blow.hit.words;
    if (section["crit"] != nullptr) action.words += ' ' + blow.crit.words;
    if (section["damage"] != nullptr || section["effects"] != nullptr)
      action.words += ' ' + blow.damage.words;
    action.words = on_one_line(action.words);
    action.blow = std::make_shared<const DuelSlots>(std::move(blow));
  }

  std::string name_;
  Compilation& compilation_;
  std::vector<Binder::Once> once_;
};

}  // namespace

void compile_actions(const Section& file, const DuelSlots& base, Compilation& compilation, DuelSlots& duel) {
  ActionReader plain{"", compilation};
  if (const Node* target = file["target"]) duel.target = plain.read_target(*target);
  if (const Node* strikes = file["strikes"]) duel.strikes = plain.term(strikes, {.may_roll = true});

  std::vector<Action> added;
  for (const bool are_triggers : {false, true}) {
    for (const Node& entry : compilation.entries(file[are_triggers ? "triggers" : "actions"])) {
      const std::string name = printable(fold_name(entry.key));
      if (name == "attack" || std::ranges::count(added, name, &Action::name) > 0) {
        compilation.problems.add(
            in_quotes(name) + (name == "attack" ? " is the plain attack's name; call this something else"
                                                : " names an action and a trigger both"),
            entry.key_where);
      }
      if (added.size() == DuelSlots::max_actions) {
        throw Refusal(fmt::format("the limit is {} actions and triggers", DuelSlots::max_actions),
                      entry.key_where);
      }
      if (!entry.is_map()) {
        compilation.problems.add(are_triggers ? "a trigger is a map, as in {event: attacked, cooldown: 1}"
                                              : "an action is a map, as in {uses: 1, damage: 2d6}",
                                 entry.where);
        continue;
      }
      Action action = ActionReader{name, compilation}.read(entry, are_triggers, file, base, duel);
      const auto replaced = std::ranges::find(duel.actions, name, &Action::name);
      (replaced != duel.actions.end() ? *replaced : added.emplace_back()) = std::move(action);
    }
  }
  duel.actions.insert(duel.actions.begin(), added.begin(), added.end());
}

}  // namespace battlecalc::formula
