#include "rulesets/theresmore-game/line.hpp"

#include <algorithm>
#include <cmath>

namespace battlecalc::theresmore_game {
namespace {

std::int64_t damage_to(const Ranks& target, const Stack& striker, std::int64_t attack) {
  return has_advantage(striker.category, target.stack->category) ? 2 * attack : attack;
}

std::int64_t hits_to_kill(std::int64_t left, std::int64_t damage) {
  return left <= damage ? 1 : (left + damage - 1) / damage;
}

/// The game takes this product in doubles, so 90 × 0.7 gives 62.
std::int64_t trampling_on(const Stack& striker, std::int64_t attack, std::int64_t victim_left) {
  if (attack <= victim_left) return 0;
  return static_cast<std::int64_t>(std::floor(static_cast<double>(attack - victim_left) * striker.trample));
}

/// Makes the first `count` soldiers of the run at `index` a run of their own.
void split(std::vector<Run>& runs, std::size_t index, std::int64_t count) {
  if (runs[index].count <= count) return;
  runs[index].count -= count;
  runs.insert(runs.begin() + static_cast<std::ptrdiff_t>(index), {count, runs[index].left});
}

void remove_first(Ranks& ranks, std::int64_t count) {
  ranks.standing.front().count -= count;
  if (ranks.standing.front().count == 0) ranks.standing.erase(ranks.standing.begin());
}

void wound_first(Ranks& ranks, std::int64_t damage) {
  split(ranks.standing, 0, 1);
  ranks.standing.front().left -= damage;
}

/// The strikes of one stack.
class Volley {
 public:
  Volley(Line& line, const Stack& striker, std::int64_t strikes, Casualties& casualties)
      : line_(line), striker_(striker), strikes_(strikes), casualties_(casualties) {}

  void land() {
    for (std::int64_t moves = 1; strikes_ > 0 && find_front(); ++moves) {
      skip_repeats(moves);
      if (strikes_ == 0) return;
      if (striker_.splash > 0) {
        splash();
      } else {
        hit_first();
      }
    }
  }

 private:
  /// The front ranks at some earlier moment.
  struct Landmark {
    std::size_t front = 0;
    std::vector<Run> standing{};
    std::int64_t strikes = 0;
    double damage = 0;
  };

  bool find_front() {
    while (front_ < line_.size() && line_[front_].standing.empty()) ++front_;
    return front_ < line_.size();
  }

  void count_hits(std::int64_t hits, std::int64_t damage) {
    casualties_.damage += static_cast<double>(hits) * static_cast<double>(damage);
    ++casualties_.work;
  }

  /// Strikes until the first soldier falls, or, if nothing tramples on, the whole first run.
  void hit_first() {
    Ranks& ranks = line_[front_];
    const Run first = ranks.standing.front();
    const std::int64_t damage = damage_to(ranks, striker_, striker_.attack);
    const std::int64_t needed = hits_to_kill(first.left, damage);
    std::int64_t used = strikes_;
    if (strikes_ < needed) {
      wound_first(ranks, strikes_ * damage);
    } else {
      const std::int64_t carried =
          trampling_on(striker_, striker_.attack, first.left - (needed - 1) * damage);
      const std::int64_t kills = carried > 0 ? 1 : std::min(first.count, strikes_ / needed);
      remove_first(ranks, kills);
      trample(carried);
      used = kills * needed;
    }
    strikes_ -= used;
    count_hits(used, damage);
  }

  void trample(std::int64_t attack) {
    for (std::size_t index = front_; index < line_.size() && attack > 0; ++index) {
      Ranks& ranks = line_[index];
      if (index != front_) attack = trample_fallen(ranks, attack);
      while (attack > 0 && !ranks.standing.empty()) {
        const std::int64_t left = ranks.standing.front().left;
        const std::int64_t damage = damage_to(ranks, striker_, attack);
        count_hits(1, damage);
        if (damage < left) {
          wound_first(ranks, damage);
        } else {
          remove_first(ranks, 1);
        }
        attack = trampling_on(striker_, attack, left);
      }
    }
  }

  /// What is left of the attack. A body that stops it would be worn down, but all before it have then
  /// fallen, so no later blow reaches it.
  std::int64_t trample_fallen(const Ranks& ranks, std::int64_t attack) {
    for (const Run& bodies : ranks.fallen) {
      for (std::int64_t body = 0; body < bodies.count; ++body, ++casualties_.work) {
        attack = trampling_on(striker_, attack, bodies.left);
        if (attack == 0) return 0;
      }
    }
    return attack;
  }

  /// Strikes until one of those in reach falls.
  void splash() {
    std::int64_t strikes = strikes_;
    for_runs_in_reach([&](Ranks& ranks, Run& run) {
      strikes = std::min(strikes, hits_to_kill(run.left, damage_to(ranks, striker_, striker_.attack)));
    });
    const std::size_t end = for_runs_in_reach([&](Ranks& ranks, Run& run) {
      const std::int64_t damage = damage_to(ranks, striker_, striker_.attack);
      count_hits(strikes * run.count, damage);
      run.left -= strikes * damage;
      if (run.left <= 0 && &ranks != &line_[front_]) lay_down(ranks.fallen, {run.count, run.left + damage});
    });
    for (std::size_t index = front_; index < end; ++index) {
      std::erase_if(line_[index].standing, [](const Run& run) { return run.left <= 0; });
    }
    strikes_ -= strikes;
  }

  static void lay_down(std::vector<Run>& fallen, const Run& bodies) {
    if (fallen.empty() || fallen.back().left != bodies.left) fallen.push_back({0, bodies.left});
    fallen.back().count += bodies.count;
  }

  /// Visits the soldiers that a splash hits, as whole runs. Returns the end of the files that hold them.
  template <std::invocable<Ranks&, Run&> Visit>
  std::size_t for_runs_in_reach(const Visit& visit) {
    std::int64_t reach = striker_.splash;
    std::size_t index = front_;
    for (; index < line_.size() && reach > 0; ++index) {
      Ranks& ranks = line_[index];
      for (std::size_t run = 0; run < ranks.standing.size() && reach > 0; ++run) {
        split(ranks.standing, run, reach);
        reach -= ranks.standing[run].count;
        visit(ranks, ranks.standing[run]);
      }
    }
    return index;
  }

  /// In a long stack the wounds at the front soon recur, which Brent's method notices. The stack's last
  /// soldier was then untouched throughout, so the same stretch repeats for as long as that stays true.
  void skip_repeats(std::int64_t moves) {
    std::vector<Run>& now = line_[front_].standing;
    const std::vector<Run>& then = landmark_.standing;
    if (landmark_.front == front_ && now.size() == then.size() && now.back().left == then.back().left &&
        now.back().count < then.back().count && std::equal(now.begin(), now.end() - 1, then.begin())) {
      const std::int64_t kills = then.back().count - now.back().count;
      const std::int64_t strikes = landmark_.strikes - strikes_;
      const std::int64_t repeats = std::min(strikes_ / strikes, (now.back().count - 1) / kills);
      now.back().count -= repeats * kills;
      strikes_ -= repeats * strikes;
      casualties_.damage += static_cast<double>(repeats) * (casualties_.damage - landmark_.damage);
      landmark_.standing.clear();
    } else if (moves >= next_landmark_) {
      landmark_ = {front_, now, strikes_, casualties_.damage};
      next_landmark_ = 2 * moves;
    }
  }

  Line& line_;
  const Stack& striker_;
  std::int64_t strikes_;
  Casualties& casualties_;
  std::size_t front_ = 0;
  Landmark landmark_;
  std::int64_t next_landmark_ = 4;
};

}  // namespace

void strike(Line& line, const Stack& striker, std::int64_t strikes, Casualties& casualties) {
  if (striker.attack > 0) Volley{line, striker, strikes, casualties}.land();
}

}  // namespace battlecalc::theresmore_game
