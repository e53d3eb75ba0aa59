#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tuple>
#include <utility>

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "framework/document/names.hpp"
#include "framework/formula/checking/placement.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/ruleset/combat/combat.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {
namespace {

/// The tuple has the change to the striker's health, to the target's, and then the new value of each of
/// `statuses`, or `no_value`.
std::vector<Weighted<Aftermath>> effects_of(const formula::BlowFormulas& parts, const Context& context,
                                            const Blow& blow) {
  constexpr std::int64_t usual_damages = 20;  // They are asked about once for each.
  Evaluator evaluator{*parts.program, context.frame(), blow};
  if (context.roll.empty()) evaluator.share_limit(usual_damages);
  const Outcomes ways = evaluator.outcomes(*parts.effects);
  std::vector<Weighted<Aftermath>> effects;
  effects.reserve(ways.size());
  for (std::size_t way = 0; way < ways.size(); ++way) {
    const std::span<const double> row = ways.row(way);
    Aftermath aftermath{snap_to_whole(row[0]), snap_to_whole(row[1])};
    for (std::size_t at = 0; at < parts.statuses.size(); ++at) {
      if (row[at + 2] != no_value)
        aftermath.statuses.push_back(
            {parts.statuses[at].of_target, parts.statuses[at].index, snap_to_whole(row[at + 2])});
    }
    effects.push_back({ways.chance(way), std::move(aftermath)});
  }
  return effects;
}

/// The key by which an effect sets this status, or "" if none does.
std::string key_of(const StatusName& status, bool of_target) {
  if (status.is_hidden || !is_plain_name(status.name) || (of_target && status.holder == Holder::fight))
    return {};
  constexpr std::array owners{"self.", "target.", "side.", "enemy.", "fight."};
  return owners.at(2 * static_cast<std::size_t>(status.holder) + (of_target ? 1 : 0)) + status.name;
}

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
      for (const bool of_target : {false, true}) {
        if (std::string key = key_of(status, of_target); !key.empty()) keys.push_back(std::move(key));
      }
    }
    const bool has_steps = std::ranges::any_of(effect.children, [&](const Node& entry) {
      const std::string key = fold_name(entry.key);
      const auto is_near = [&](const StepKind& kind) {
        return edit_distance(key, kind.key) <= key.size() / 8;
      };
      return std::ranges::count(keys, key) == 0 &&
             (std::ranges::count(key, '.') > 1 || std::ranges::any_of(step_kinds(), is_near));
    });
    when_.reset();
    changes_.clear();
    if (const Node* when = effect.find("when")) {
      const Formula condition = bind(compilation_.read_formula(*when), Kind::condition);
      when_ = binder_.once(condition.root);
      lead = "When " + condition_in_prose(words_of(condition));
    }
    if (has_steps) return put_off(effect, lead);
    const std::size_t mistakes = compilation_.problems.size();
    const std::vector<std::string> of_steps = keys_of("step");
    // It has none of these, but may have meant one.
    std::ranges::copy_if(of_steps, std::back_inserter(keys), [&](const std::string& key) {
      return (key.ends_with("_self") || key.ends_with("_target")) && std::ranges::count(keys, key) == 0;
    });
    const Section section{effect, "an effect", keys, compilation_};
    for (const bool of_target : {false, true}) read_changes(section, of_target);
    words_ += fmt::format(" {}, {}.", lead, fmt::join(changes_, " and "));
    if (changes_.empty() && compilation_.problems.size() == mistakes)
      compilation_.problems.add("this effect changes nothing", effect.where);
  }

  void finish(ReadBlow& read) {
    BlowRules& blow = read.rules;
    blow.effects = nullptr;
    if (words_.empty()) return;
    blow.damage.words += words_;
    read.later = std::move(later_);
    std::vector<ExprId> parts{change_of_health(0), change_of_health(1)};

    for (const auto& [which, value] : statuses_) {
      blow.formulas.statuses.push_back({which.first, which.second, 0});
      parts.push_back(value);
    }
    const ExprId tuple = binder_.apply(Op::tuple, parts);
    binder_.add_root(tuple);
    const std::vector<bool> reached = reached_from(*binder_.program(), {&tuple, 1});
    blow.effects_see_damage = false;
    for (ExprId id = 0; id < reached.size(); ++id)
      blow.effects_see_damage =
          blow.effects_see_damage || (reached[id] && (*binder_.program())[id].op == Op::damage);
    std::tie(blow.formulas.program, blow.formulas.effects) = std::pair{binder_.program(), tuple};
    blow.effects = [formulas = blow.formulas](const Context& context, const Blow& so_far) {
      return effects_of(formulas, context, so_far);
    };
  }

 private:
  Formula bind(const Written& written, Kind kind) {
    return binder_.bind(written, {kind, Stage::after_damage, true});
  }

  /// Its `when` sees the blow's own rolls, so the blow settles that, and leaves a flag for the steps after
  /// it.
  void put_off(const Node& effect, const std::string& lead) {
    const std::string flag = fmt::format("unnamed_effect{}", later_.size());
    if (!compilation_.status_named(flag))
      compilation_.statuses.push_back({.name = flag, .shape = Kind::condition, .is_hidden = true});
    const auto status = static_cast<int>(*compilation_.status_named(flag));
    bind(compilation_.read_formula(scalar_node("effects", "true", effect.where)), Kind::condition);
    statuses_[{false, status}] = if_it_applies(binder_.constant(1), binder_.constant(no_value));
    later_.emplace_back("self." + flag, &effect);
    Node rest = effect;
    std::erase_if(rest.children, [](const Node& entry) { return fold_name(entry.key) == "when"; });
    words_ += fmt::format(" {}, {}.", lead, steps_in_words(rest));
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
      changes_.push_back(fmt::format("{} {} {}", who, heals ? "heals" : "loses", in_prose(words_of(amount))));
      const ExprId zero = binder_.constant(0);
      const ExprId part = if_it_applies(binder_.apply(Op::max, {amount.root, zero}), zero);
      std::optional<ExprId>& total = (heals ? healing_ : harm_).at(of_target ? 1 : 0);
      total = total ? binder_.apply(Op::add, {*total, part}) : part;
    }

    for (std::size_t index = 0; index < compilation_.statuses.size(); ++index) {
      const StatusName& status = compilation_.statuses[index];
      const std::pair which{of_target, static_cast<int>(index)};
      const Node* node = section[key_of(status, of_target)];
      if (node == nullptr) continue;
      doubt_leading_plus(*node, compilation_);
      const Formula value =
          binder_.bind_new_value(status, compilation_.read_formula(*node), Stage::after_damage);
      changes_.push_back(
          fmt::format("{} becomes {}", in_prose(key_of(status, of_target)), in_prose(words_of(value))));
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
  std::vector<std::pair<std::string, const Node*>> later_;
  std::optional<ExprId> when_;
  std::vector<std::string> changes_;
};

}  // namespace

void read_effects(const Node& node, const std::string& lead, Binder& attack, Compilation& compilation,
                  ReadBlow& blow) {
  EffectsBuilder effects{attack, compilation};
  for (const Node& effect : compilation.items(&node)) effects.read(effect, lead);
  effects.finish(blow);
}

}  // namespace battlecalc::reading
