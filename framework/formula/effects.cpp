#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "framework/formula/formula.hpp"
#include "framework/formula/parts.hpp"
#include "framework/formula/placement.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::formula {
namespace {

/// Turns a list of effects into one tuple: the change to the striker's health, to the target's,
/// and then the new value of each status that any effect sets, or `no_value`.
class EffectsBuilder {
 public:
  EffectsBuilder(Binder& binder, Compilation& compilation) : binder_(binder), compilation_(compilation) {}

  void read(const Node& effect) {
    if (!effect.is_map()) {
      return compilation_.problems.add("an effect is a map, as in {when: hit, heal_self: 2}", effect.where);
    }
    std::vector<std::string> keys{"when", "heal_self", "harm_self", "heal_target", "harm_target"};
    for (const StatusName& status : compilation_.statuses) {
      keys.insert(keys.end(), {"self." + status.name, "target." + status.name});
    }
    const Section section{effect, "an effect", keys, compilation_};

    when_.reset();
    changes_.clear();
    std::string lead = "After each attack";
    if (const Node* when = section["when"]) {
      const Formula condition = bind(compilation_.read_formula(*when), Kind::condition);
      when_ = binder_.once(condition.root);
      lead = "When " + words_of(condition);
    }
    for (const bool of_target : {false, true}) read_changes(section, of_target);
    words_ += fmt::format(" {}, {}.", lead, fmt::join(changes_, " and "));
    if (changes_.empty()) compilation_.problems.add("this effect changes nothing", effect.where);
  }

  const std::string& words() const { return words_; }
  bool see_damage() const { return see_damage_; }

  /// Each `room` is the most that healing may add to that side.
  decltype(DuelSlots::effects) finish(const Written& room, const Written& targets_room) {
    std::vector<ExprId> parts{change_of_health(false, room), change_of_health(true, targets_room)};
    std::vector<Aftermath::Status> statuses;
    for (const auto& [which, value] : statuses_) {
      statuses.push_back({which.first, which.second, 0});
      parts.push_back(value);
    }
    const ExprId tuple = binder_.apply(Op::tuple, parts);
    binder_.add_root(tuple);
    const std::vector<bool> reached = reached_from(*binder_.program(), {&tuple, 1});
    for (ExprId id = 0; id < reached.size(); ++id) {
      see_damage_ = see_damage_ || (reached[id] && (*binder_.program())[id].op == Op::damage);
    }
    return [program = binder_.program(), tuple, statuses](const Context& context, const Blow& blow) {
      constexpr std::int64_t usual_damages = 20;  // They are asked about once for each.
      Evaluator evaluator{*program, context, blow};
      if (context.roll.empty()) evaluator.share_limit(usual_damages);
      const Outcomes ways = evaluator.outcomes(tuple);
      std::vector<Weighted<Aftermath>> effects;
      effects.reserve(ways.size());
      for (std::size_t way = 0; way < ways.size(); ++way) {
        effects.push_back({ways.chance(way), aftermath_of(ways.row(way), statuses)});
      }
      return effects;
    };
  }

 private:
  static Aftermath aftermath_of(std::span<const double> row, const std::vector<Aftermath::Status>& statuses) {
    Aftermath aftermath{snap_to_whole(row[0]), snap_to_whole(row[1])};
    for (std::size_t at = 0; at < statuses.size(); ++at) {
      if (row[at + 2] == no_value) continue;
      aftermath.statuses.push_back({statuses[at].of_target, statuses[at].index, snap_to_whole(row[at + 2])});
    }
    return aftermath;
  }

  Formula bind(const Written& written, Kind kind) {
    return binder_.bind(written, {kind, Moment::after_damage, true});
  }

  ExprId if_it_applies(ExprId value, ExprId otherwise) {
    return when_ ? binder_.apply(Op::branch, {*when_, value, otherwise}) : value;
  }

  void read_changes(const Section& section, bool of_target) {
    const std::string side = of_target ? "target" : "self";
    const std::string_view who = of_target ? "the target" : "the striker";
    for (const bool heals : {true, false}) {
      const Node* node = section[(heals ? "heal_" : "harm_") + side];
      if (node == nullptr) continue;
      const Formula amount = bind(compilation_.read_formula(*node), Kind::number);
      changes_.push_back(fmt::format("{} {} {}", who, heals ? "heals" : "loses", words_of(amount)));
      const ExprId zero = binder_.constant(0);
      const ExprId part = if_it_applies(binder_.apply(Op::max, {amount.root, zero}), zero);
      std::optional<ExprId>& total = (heals ? healing_ : harm_).at(of_target ? 1 : 0);
      total = total ? binder_.apply(Op::add, {*total, part}) : part;
    }

    int index = 0;
    for (const StatusName& status : compilation_.statuses) {
      const std::pair which{of_target, index++};
      const Node* node = section[side + '.' + status.name];
      if (node == nullptr) continue;
      const Written written = compilation_.read_formula(*node);
      const Formula value =
          bind(written, binder_.bind_own(status.name, written, Moment::after_damage).expr().kind);
      changes_.push_back(fmt::format("{}.{} becomes {}", side, status.name, words_of(value)));
      const auto earlier = statuses_.try_emplace(which, binder_.constant(no_value)).first;
      earlier->second = if_it_applies(value.root, earlier->second);
    }
  }

  /// Health is read only when there is healing, so that a unit that cannot heal may still run a race.
  ExprId change_of_health(bool of_target, const Written& room) {
    const std::size_t side = of_target ? 1 : 0;
    const ExprId zero = binder_.constant(0);
    const ExprId harm = binder_.apply(Op::subtract, {zero, harm_.at(side).value_or(zero)});
    if (!healing_.at(side)) return harm;

    const ExprId healing = binder_.once(*healing_.at(side));
    const ExprId loss = binder_.once(harm);
    const ExprId most = binder_.bind(room, {Kind::number, Moment::after_damage}).root;
    const ExprId healed = binder_.apply(Op::min, {binder_.apply(Op::add, {healing, loss}), most});
    return binder_.apply(Op::branch, {binder_.apply(Op::less, {zero, healing}), healed, loss});
  }

  Binder& binder_;
  Compilation& compilation_;
  std::array<std::optional<ExprId>, 2> healing_;
  std::array<std::optional<ExprId>, 2> harm_;
  std::map<std::pair<bool, int>, ExprId> statuses_;
  std::string words_;
  bool see_damage_ = false;
  std::optional<ExprId> when_;
  std::vector<std::string> changes_;
};

}  // namespace

std::string compile_effects(const Node& list, Binder& attack, Compilation& compilation, DuelSlots& duel) {
  EffectsBuilder effects{attack, compilation};
  for (const Node& effect : compilation.items(&list)) effects.read(effect);
  duel.effects = nullptr;
  if (effects.words().empty()) return {};

  // Healing stops at the stat or named value max_health if there is one, and else where the unit began.
  const bool has_maximum = find_field(compilation.schema.stats, "max_health") != nullptr ||
                           compilation.lets.contains("max_health") ||
                           std::ranges::count(compilation.statuses, "max_health", &StatusName::name) > 0;
  const std::string_view most = has_maximum ? "max_health" : "starting_health";
  const auto room = [&](const std::string& text) {
    return compilation.read_formula(scalar_node("effects", text, list.key_where));
  };
  duel.effects = effects.finish(room(fmt::format("max(0, self.{} - self.health)", most)),
                                room(fmt::format("max(0, target.{} - target.health) + damage", most)));
  duel.effects_see_damage = effects.see_damage();
  return effects.words();
}

}  // namespace battlecalc::formula
