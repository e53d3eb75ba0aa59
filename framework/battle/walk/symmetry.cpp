#include "framework/battle/walk/symmetry.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace battlecalc::battle {

namespace {

bool is_of_state(std::uint64_t bits) { return (bits & Reads::state) != 0; }

/// Goes through everything that any unit may work out.
struct Survey {
  explicit Survey(const Program& program) : minds_itself(program.minds_itself) {
    for (const Site& site : program.sites) add(site.traits.reads, *site.setting);
    for (const BlowSite& blow : program.blows) add(blow.reads, *blow.setting);
    for (const Aim& aim : program.aims) add(aim);
    // These see the first unit, whichever that is.
    std::vector<Operand> of_leaders = program.measures;
    of_leaders.push_back(program.until);
    for (const Operand& each : of_leaders) {
      const Reads its = program.traits(each).reads;
      reads.leaders = reads.leaders || is_of_state(its.self | its.target);
    }
    reads.fallen = reads.fallen ||
                   std::ranges::any_of(program.kits, [](const Kit& kit) { return !kit.measures.empty(); });
  }

  Reads reads;
  bool reads_first_enemy = false;
  std::vector<bool> minds_itself;  ///< By entry: whether its units act by their own state, or change it.
  PerSide<bool> is_picked_by_place{};
  PerSide<bool> is_picked_by_health{};

 private:
  void add(const Reads& its, const Setting& setting) {
    reads.add(its);
    reads_first_enemy = reads_first_enemy || (!setting.is_aimed && is_of_state(its.target));
    for (const int entry : is_of_state(its.self) ? setting.self : std::span<const int>{})
      minds_itself[static_cast<std::size_t>(entry)] = true;
  }

  void add(const Aim& aim) {
    using Part = Group::Part;
    reads.leaders = reads.leaders || aim.group.part == Part::leaders;
    reads.place = reads.place || aim.named || (aim.group.part > Part::all && aim.group.part < Part::leaders);
    const bool takes_all = aim.count.is_constant() && aim.count.constant >= max_units;
    if (aim.group.part == Part::self || aim.pick == Pick::random || takes_all) return;
    (aim.pick <= Pick::last ? is_picked_by_place : is_picked_by_health)[aim.side] = true;
  }
};

}  // namespace

Symmetry::Symmetry(const Program& program) : swaps(program.cast.entries.size(), Swaps::none) {
  const Survey survey{program};
  reads = survey.reads;
  if (!program.purpose.short_cuts.swaps || program.uses_the_fallen || program.is_timed() || reads.place ||
      program.layout.place != 0 || !program.unit_words.empty()) {
    return;
  }
  const bool any_order_will_do = !reads.ahead && !survey.reads_first_enemy && program.falling == 0 &&
                                 !program.has_steps && !program.has_choices &&
                                 program.turns.ties != Ties::alternate &&
                                 std::ranges::none_of(program.kits, &Kit::reacts);
  for (std::size_t index = 0; index < swaps.size(); ++index) {
    const Entry& entry = program.cast.entries[index];
    if (entry.count < 2 || (reads.leaders && entry.first_place == 1)) continue;
    // Of two with the same health the first is picked, so they must then be alike in all else.
    const bool is_picked_fairly = !survey.is_picked_by_place[entry.side] &&
                                  (!survey.is_picked_by_health[entry.side] || program.layout.visible == 1);
    swaps[index] =
        any_order_will_do && is_picked_fairly && !survey.minds_itself[index] ? Swaps::all : Swaps::fallen;
  }
}

}  // namespace battlecalc::battle
