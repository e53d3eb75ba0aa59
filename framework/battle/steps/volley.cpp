#include <algorithm>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "framework/battle/steps/stock.hpp"

namespace battlecalc::battle::steps {

namespace {

const Instruction* run_volley(Machine& machine, const Instruction& in) {
  if (!machine.volleys.fire(in.first, in.second)) return in.next();
  machine.has_struck = true;
  ++machine.progress.steps;
  return machine.volleys.waiting ? machine.stop_at(*in.jump_if(true)) : in.jump_if(true);
}

/// Each hit makes a side that is kept, so a fight of too many is better played blow by blow.
bool is_small_enough(const Compiler& code) {
  constexpr double most_words = 4e6;
  double health = 0;
  for (int unit = 0; unit < code.program.cast.listed(); ++unit) health += code.opening.board.health(unit);
  return health * code.program.cast.listed() * static_cast<double>(3 * code.program.layout.visible) <=
         4 * most_words;
}

bool may_have_volleys(Compiler& code) {
  const Program& program = code.program;
  const auto is_plain = [](const Kit& kit) {
    return !kit.reacts && !kit.has_falls && kit.never_falls.is_constant();
  };
  const auto is_of_a_choice = [](const StatusRules& status) { return status.name.starts_with('.'); };
  return program.purpose.short_cuts.volleys && !program.purpose.narrates && !program.scenario.is_duel() &&
         program.layout.place == 0 && program.layout.benched == 0 && !program.turns.declare &&
         std::ranges::all_of(program.kits, is_plain) &&
         std::ranges::none_of(code.rules.statuses, is_of_a_choice) && !harm_has_triggers(code) &&
         is_small_enough(code);
}

/// Whether every unit of the side would take its targets in one order.
bool aims_alike(Compiler& code, const Aiming& aiming) {
  bool is_alike =
      aiming.group == formula::enemies && !aiming.named && !aiming.overkills && !aiming.preferred_rank;
  code.block([&](Compiler&) {
    code.become(code.entries_of(code.side()));
    code.know(strikes_made, std::nullopt);
    Reads reads = aiming.where ? code.traits(*aiming.where).reads : Reads{};
    is_alike = is_alike && (reads.target & Reads::state) == 0;
    if (aiming.rank) reads.add(code.traits(aiming.rank->term).reads);
    reads.target = 0;
    is_alike = is_alike && reads.is_fixed() && reads.self == 0;
  });
  return is_alike;
}

/// False if the units of this entry make the moment no volley.
bool add_shooter(Compiler& code, const Menu& menu, VolleyPlan& plan) {
  const std::vector<Move> moves = moves_of(code, menu);
  if (moves.size() != 1) return moves.empty();
  const ActionRules& action = *moves.front().action;
  const std::optional<Aiming> aiming = code.rules.aiming_of(action);
  if (action.steps || action.for_each || action.is_optional || action.uses || action.per_round ||
      action.cooldown || !action.once.empty() || !aiming || !aims_alike(code, *aiming)) {
    return false;
  }
  const MadeAim made = aim_of(code, action);
  if (made.index < 0) return true;
  const Aim aim = code.program.aims[static_cast<std::size_t>(made.index)];
  if (aim.pick == Pick::random || aim.is_choice || !aim.count.is(1) || !aim.preferred_rank.is_constant())
    return false;

  VolleyPlan::Shooter shooter{code.operand(action.when, 1),
                              code.operand(strikes_of(code, action), 1),
                              made.index,
                              0,
                              counter_of(code, moves.front()),
                              &action == &code.rules.attack};
  code.know(strikes_made, std::nullopt);
  code.change([&](Setting& now) {
    std::tie(now.target, now.is_aimed, now.is_in_trigger) = std::tuple{made.targets, true, true};
  });
  shooter.blow = make_blow(code, *action.blow);
  Reads& reads = plan.reads[code.side()];
  reads.add(code.program.blows[static_cast<std::size_t>(shooter.blow)].reads);
  for (const Operand& each : {shooter.when, shooter.strikes}) {
    if (code.program.traits(each).rolls) return false;
    reads.add(code.program.traits(each).reads);
  }
  plan.shooters[static_cast<std::size_t>(code.setting().self.front())] = shooter;
  return reads.target == 0;
}

const Instruction* run_lead_or_forget(Machine& machine, const Instruction& in) {
  machine.self = in.first != 0 ? machine.state.front(Side::attacker) : 0;
  return in.next();
}

std::vector<Menu> menus_of(Compiler& code, const std::vector<std::string>& parts) {
  std::vector<Menu> menus;
  for (const std::string& part : parts) {
    if (part == "act") menus.push_back(menu_of_a_turn(code.rules));
    for (const ActionRules* trigger : triggers_of(code.rules, part)) {
      if (is_ever_taken(code, *trigger, code.every_entry())) menus.push_back({trigger});
    }
  }
  return menus;
}

void write_volley(Compiler& code, const std::vector<Menu>& menus) {
  constexpr std::uint8_t posts = Group::standing | Group::bystanding;
  const Label fired = code.label();
  try_volley(code, menus, fired);
  write_at_once(code, [&](Compiler&) {
    for (const Menu& menu : menus) {
      push_group(code, {posts, posts, Group::Part::all, true});
      all_take_one(code, menu, posts, false);
    }
  });
  code.place(fired);
}

}  // namespace

void try_volley(Compiler& code, const std::vector<Menu>& menus, Label fired) {
  if (!code.is_reachable() || code.setting().timing == Timing::moment || !may_have_volleys(code)) return;
  std::vector<VolleyPlan> plans;
  bool is_volley = true;
  for (const Menu& menu : menus) {
    VolleyPlan& plan = plans.emplace_back();
    plan.shooters.resize(code.program.cast.entries.size());
    for (const int entry : code.every_entry()) {
      code.block([&](Compiler&) {
        code.become(code.keep({entry}));
        is_volley = is_volley && add_shooter(code, menu, plan);
      });
    }
  }
  if (!is_volley) return;
  const auto first = static_cast<int>(code.program.volleys.size());
  std::ranges::move(plans, std::back_inserter(code.program.volleys));
  const Label landed = code.label();
  const Label otherwise = code.label();
  code.branch({.run = runs<run_volley>,
               .first = first,
               .second = static_cast<int>(menus.size()),
               .pause = Pause::chance},
              landed);
  code.jump(otherwise);
  code.place(landed);
  write_settle(code);
  code.jump(fired);
  code.place(otherwise);
}

Steps volley(std::vector<std::string> parts) {
  const auto procedure = std::make_shared<const Procedure>(
      Procedure{"volley", [parts](Compiler& code) { write_volley(code, menus_of(code, parts)); }});
  return [procedure, parts = std::move(parts)](Compiler& code) {
    if (menus_of(code, parts).empty()) return;
    Setting setting = anyones(code);
    setting.timing = std::max(setting.timing, Timing::held);
    // In a schedule's steps, `self` is found again afterwards, or states would differ in who led before.
    const bool is_led =
        !code.setting().is_aimed && std::ranges::equal(code.setting().self, code.entries_of(Side::attacker));
    if (is_led) code.emit({.run = runs<run_lead_or_forget>});
    call(code, *procedure, setting);
    if (is_led) code.emit({.run = runs<run_lead_or_forget>, .first = 1});
  };
}

}  // namespace battlecalc::battle::steps
