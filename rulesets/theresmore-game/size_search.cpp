#include <algorithm>

#include "rulesets/theresmore-game/search.hpp"

namespace battlecalc::theresmore_game {
namespace {

/// More soldiers nearly always help, which the quick steps rely on. They need not, since they change where
/// splash and trample land, so only `try_every_part` proves anything.
class SizeSearch {
 public:
  SizeSearch(Referee& referee, const Scored& whole)
      : referee_(referee), whole_(whole), best_(whole), fewest_(soldiers_in(whole.lineup)) {}

  Found run() {
    shrink_evenly();
    for (std::size_t place = 0; place < whole_.lineup.size(); ++place) shrink_all_but(whole_.lineup, place);
    for (std::int64_t before = 0; before != fewest_ && !referee_.is_spent();) {
      before = fewest_;
      best_ = improve_order(referee_, best_);
      shrink_all_but(best_.lineup, 0);
      trade_soldiers();
    }
    const bool tried_all = try_every_part();
    std::erase_if(best_.lineup, [](const Squad& squad) { return squad.count == 0; });
    return {best_, tried_all};
  }

 private:
  /// Keeps the lineup if it is the best so far.
  bool wins(const Lineup& lineup) {
    const std::optional<Score> score = referee_.score(lineup, whole_.score.win);
    if (!score) return false;
    const std::int64_t soldiers = soldiers_in(lineup);
    if (soldiers < fewest_ || (soldiers == fewest_ && score->beats(best_.score))) {
      best_ = {lineup, *score};
      fewest_ = soldiers;
    }
    return true;
  }

  /// By bisection, a number from 0 to `enough` at which `suffices` holds and just below which it does not.
  template <std::predicate<std::int64_t> Suffices>
  static std::int64_t least(std::int64_t enough, const Suffices& suffices) {
    if (enough == 0 || suffices(0)) return 0;
    for (std::int64_t too_few = 0; enough - too_few > 1;) {
      const std::int64_t middle = too_few + (enough - too_few) / 2;
      (suffices(middle) ? enough : too_few) = middle;
    }
    return enough;
  }

  void shrink(Lineup& lineup, std::size_t place) {
    lineup[place].count = least(lineup[place].count, [&](std::int64_t count) {
      lineup[place].count = count;
      return wins(lineup);
    });
  }

  void shrink_evenly() {
    const std::int64_t largest = std::ranges::max(whole_.lineup, {}, &Squad::count).count;
    least(largest, [&](std::int64_t share) {
      Lineup part = whole_.lineup;
      for (Squad& squad : part) squad.count = (squad.count * share + largest - 1) / largest;
      return wins(part);
    });
  }

  /// Shrinks each stack in turn, and the one at `favoured` last.
  void shrink_all_but(Lineup lineup, std::size_t favoured) {
    for (std::size_t step = 1; step <= lineup.size() && !referee_.is_spent(); ++step) {
      shrink(lineup, (favoured + step) % lineup.size());
    }
  }

  void trade_soldiers() {
    for (std::size_t gains = 0; gains < best_.lineup.size(); ++gains) {
      for (std::size_t gives = 0; gives < best_.lineup.size() && !referee_.is_spent(); ++gives) {
        if (gains != gives) trade(gains, gives);
      }
    }
  }

  /// Tries to call up some soldiers of one stack, and send more than that home from another.
  void trade(std::size_t gains, std::size_t gives) {
    const auto room = [&] {
      const Squad& squad = best_.lineup[gains];
      return std::min(referee_.stacks()[squad.stack].count - squad.count, best_.lineup[gives].count - 1);
    };
    for (std::int64_t added = room(); added > 0; added = std::min(room(), added * 2 / 3)) {
      Lineup lineup = best_.lineup;
      lineup[gains].count += added;
      lineup[gives].count -= added + 1;
      if (!wins(lineup)) continue;
      shrink(lineup, gives);
      shrink(lineup, gains);
    }
  }

  /// Visits each lineup that begins with `front` and has no more soldiers than the best, while `visit`
  /// says to go on. Returns whether it reached them all.
  template <std::predicate<const Lineup&> Visit>
  bool for_each_part(Lineup& front, std::int64_t soldiers, const Visit& visit) {
    for (const Stack& stack : referee_.stacks()) {
      if (soldiers >= fewest_) break;
      if (std::ranges::count(front, stack.listed, &Squad::stack) > 0) continue;
      for (std::int64_t count = 1; count <= stack.count && soldiers + count <= fewest_; ++count) {
        front.push_back({stack.listed, count});
        const bool going_on = visit(front) && for_each_part(front, soldiers + count, visit);
        front.pop_back();
        if (!going_on) return false;
      }
    }
    return true;
  }

  bool try_every_part() {
    // Most parts fail against the first enemy that they meet, unless the whole army does too.
    const double fights_each = 1 + (1 - whole_.score.win) * static_cast<double>(referee_.enemies_met());
    double affordable = referee_.fights_left() / fights_each;
    Lineup front;
    return for_each_part(front, 0, [&](const Lineup&) { return --affordable > 0; }) &&
           for_each_part(front, 0, [&](const Lineup& part) {
             wins(part);
             return !referee_.is_spent();
           });
  }

  Referee& referee_;
  const Scored& whole_;
  Scored best_;
  std::int64_t fewest_;
};

}  // namespace

Found smallest_part(Referee& referee, const Scored& whole) { return SizeSearch{referee, whole}.run(); }

}  // namespace battlecalc::theresmore_game
