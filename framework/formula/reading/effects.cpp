#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "framework/formula/checking/placement.hpp"
#include "framework/formula/reading/blow_parts.hpp"
#include "framework/formula/reading/parts.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/fields.hpp"

namespace battlecalc::formula {
namespace {

/// Turns a list of effects into one tuple.
class EffectsBuilder {
 public:
  EffectsBuilder(Binder& binder, Compilation& compilation) : binder_(binder), compilation_(compilation) {}

  /// Its words begin with `lead`, unless it has a condition.
  void read(const Node& effect, std::string lead) {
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

  EffectsFormula finish() {
    std::vector<ExprId> parts{change_of_health(0), change_of_health(1)};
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
    return {{binder_.program(), tuple}, statuses};
  }

 private:
  Formula bind(const Written& written, Kind kind) {
    return binder_.bind(written, {kind, Stage::after_damage, true});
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
      compilation_.heals = compilation_.heals || heals;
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
          bind(written, binder_.bind_own(status.name, written, Stage::after_damage).expr().kind);
      changes_.push_back(fmt::format("{}.{} becomes {}", side, status.name, words_of(value)));
      const auto earlier = statuses_.try_emplace(which, binder_.constant(no_value)).first;
      earlier->second = if_it_applies(value.root, earlier->second);
    }
  }

  ExprId change_of_health(std::size_t side) {
    const ExprId zero = binder_.constant(0);
    return binder_.apply(Op::subtract, {healing_.at(side).value_or(zero), harm_.at(side).value_or(zero)});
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

std::vector<Weighted<Aftermath>> EffectsFormula::operator()(const Context& context, const Blow& blow) const {
  constexpr std::int64_t usual_damages = 20;  // They are asked about once for each.
  Evaluator evaluator{*formula.program, context, blow};
  if (context.roll.empty()) evaluator.share_limit(usual_damages);
  const Outcomes ways = evaluator.outcomes(formula.root);
  std::vector<Weighted<Aftermath>> effects;
  effects.reserve(ways.size());
  for (std::size_t way = 0; way < ways.size(); ++way) {
    const std::span<const double> row = ways.row(way);
    Aftermath aftermath{snap_to_whole(row[0]), snap_to_whole(row[1])};
    for (std::size_t at = 0; at < statuses.size(); ++at) {
      if (row[at + 2] == no_value) continue;
      aftermath.statuses.push_back({statuses[at].of_target, statuses[at].index, snap_to_whole(row[at + 2])});
    }
    effects.push_back({ways.chance(way), std::move(aftermath)});
  }
  return effects;
}

std::string compile_effects(const BlowNodes& nodes, Binder& attack, Compilation& compilation,
                            DuelSlots& duel) {
  EffectsBuilder effects{attack, compilation};
  for (const Node& effect : compilation.items(nodes.effects))
    effects.read(effect, nodes.is_attack ? "After each attack" : "Each time");
  duel.effects = nullptr;
  if (effects.words().empty()) return {};

  duel.effects = effects.finish();
  duel.effects_see_damage = effects.see_damage();
  return effects.words();
}

}  // namespace battlecalc::formula
