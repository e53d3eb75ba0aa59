#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "bench/baseline/plain_loops.hpp"

namespace battlecalc::plain {
namespace {

constexpr std::size_t most_units = 64;
using Generator = std::mt19937_64;

int roll(Generator& random, int low, int high) {
  return std::uniform_int_distribution<int>{low, high}(random);
}

/// A stat whose default is a formula has no value until a fight begins. The fights here leave such a one out
/// only where it is 0.
int whole(const Stats& stats, const char* name) { return static_cast<int>(stats.number_or(name, 0)); }

/// One for each unit, in listed order.
template <class Made>
std::vector<Made> units_of(const Scenario& scenario, Side side) {
  std::vector<Made> units;
  for (const Unit& entry : scenario.sides[side])
    units.insert(units.end(), static_cast<std::size_t>(entry.count), Made{entry.stats});
  return units;
}

/// `2d8+3` or `0`.
struct Dice {
  Dice(const Stats& stats, const char* name) {
    const std::string text = stats.find(name) != nullptr ? stats.text(name) : "0";
    const std::size_t letter = text.find('d');
    if (letter == std::string::npos) return;
    count = std::stoi(text);
    sides = std::stoi(text.substr(letter + 1));
    if (const std::size_t plus = text.find('+'); plus != std::string::npos)
      bonus = std::stoi(text.substr(plus));
  }

  int operator()(Generator& random) const {
    int total = bonus;
    for (int die = 0; die < count; ++die) total += roll(random, 1, sides);
    return total;
  }

  int count = 0;
  int sides = 1;
  int bonus = 0;
};

struct Hero {
  explicit Hero(const Stats& stats)
      : full(whole(stats, "health")),
        armor(whole(stats, "armor_class")),
        bonus(whole(stats, "attack_bonus")),
        initiative(whole(stats, "initiative_bonus")),
        save(whole(stats, "save_bonus")),
        heals(whole(stats, "heals")),
        blasts(whole(stats, "area_uses")),
        dc(whole(stats, "area_dc")),
        blasted(whole(stats, "area_targets")),
        regeneration(whole(stats, "regeneration")),
        attacks{std::max(1, whole(stats, "attacks")), whole(stats, "second_attacks")},
        extra{whole(stats, "damage_bonus"), whole(stats, "second_damage_bonus")},
        weapons{Dice{stats, "damage_dice"}, Dice{stats, "second_damage_dice"}},
        healing(stats, "heal_dice"),
        blast(stats, "area_dice") {}

  int full, armor, bonus, initiative, save, heals, blasts, dc, blasted, regeneration;
  std::array<int, 2> attacks;
  std::array<int, 2> extra;
  std::array<Dice, 2> weapons;
  Dice healing;
  Dice blast;
};

class Encounter {
 public:
  explicit Encounter(const Scenario& scenario)
      : units_(units_of<Hero>(scenario, Side::attacker)), heroes_(units_.size()) {
    for (const Hero& monster : units_of<Hero>(scenario, Side::defender)) units_.push_back(monster);
  }

  void fight(Totals& totals) {
    std::array<std::pair<int, std::size_t>, most_units> order{};
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
      health_[unit] = units_[unit].full;
      heals_[unit] = units_[unit].heals;
      blasts_[unit] = units_[unit].blasts;
      order[unit] = {-roll(random_, 1, 20) - units_[unit].initiative, unit};
    }
    std::sort(order.begin(), order.begin() + std::ssize(units_));
    standing_ = {heroes_, units_.size() - heroes_};
    taken_ = 0;
    while (!is_over()) {
      ++totals.duration;
      std::array<bool, most_units> has_turn{};
      for (std::size_t unit = 0; unit < units_.size(); ++unit) has_turn[unit] = health_[unit] > 0;
      for (std::size_t place = 0; place < units_.size() && !is_over(); ++place) {
        if (const std::size_t unit = order[place].second; has_turn[unit] && health_[unit] > 0)
          take_turn(unit);
      }
    }
    totals.attacker_wins += standing_[0] > 0 ? 1 : 0;
    totals.attacker_damage_taken += taken_;
  }

 private:
  bool is_over() const { return standing_[0] == 0 || standing_[1] == 0; }

  /// Heroes strike the weakest, and monsters anyone. Those in `spared` are passed over.
  std::size_t target_of(std::size_t unit, std::uint64_t spared = 0) {
    std::size_t target = most_units;
    if (unit >= heroes_) {
      int skip = roll(random_, 0, static_cast<int>(standing_[0]) - 1);
      for (target = 0; health_[target] == 0 || skip-- > 0;) ++target;
      return target;
    }
    for (std::size_t other = heroes_; other < units_.size(); ++other) {
      if (health_[other] > 0 && (spared >> other & 1) == 0 &&
          (target == most_units || health_[other] < health_[target]))
        target = other;
    }
    return target;
  }

  void hurt(std::size_t unit, int damage) {
    if (unit < heroes_) taken_ += damage;
    health_[unit] = std::max(0, health_[unit] - damage);
    if (health_[unit] == 0) --standing_[unit < heroes_ ? 0 : 1];
  }

  bool heal(std::size_t healer) {
    std::size_t patient = most_units;
    for (std::size_t ally = 0; ally < heroes_; ++ally) {
      if (4 * health_[ally] <= units_[ally].full &&
          (patient == most_units || health_[ally] < health_[patient]))
        patient = ally;
    }
    if (patient == most_units) return false;
    --heals_[healer];
    if (health_[patient] == 0) ++standing_[0];
    health_[patient] = std::min(units_[patient].full, health_[patient] + units_[healer].healing(random_));
    return true;
  }

  void cast(std::size_t unit) {
    const Hero& self = units_[unit];
    --blasts_[unit];
    const int damage = self.blast(random_);
    std::uint64_t caught = 0;
    for (int left = self.blasted; left > 0; --left) {
      const std::size_t target = target_of(unit, caught);
      if (target == most_units) return;
      caught |= std::uint64_t{1} << target;
      hurt(target, roll(random_, 1, 20) + units_[target].save >= self.dc ? damage / 2 : damage);
    }
  }

  void take_turn(std::size_t unit) {
    const Hero& self = units_[unit];
    health_[unit] = std::min(self.full, health_[unit] + self.regeneration);
    if (heals_[unit] > 0 && heal(unit)) return;
    if (blasts_[unit] > 0) return cast(unit);
    for (std::size_t weapon = 0; weapon < 2; ++weapon) {
      for (int left = self.attacks[weapon]; left > 0 && !is_over(); --left) {
        const std::size_t target = target_of(unit);
        const int die = roll(random_, 1, 20);
        if (die == 1 || (die < 20 && die + self.bonus < units_[target].armor)) continue;
        const Dice& dice = self.weapons[weapon];
        hurt(target, std::max(0, dice(random_) + (die == 20 ? dice(random_) : 0) + self.extra[weapon]));
      }
    }
  }

  std::vector<Hero> units_;
  std::size_t heroes_;
  Generator random_{1};
  std::array<int, most_units> health_{};
  std::array<int, most_units> heals_{};
  std::array<int, most_units> blasts_{};
  std::array<std::size_t, 2> standing_{};
  int taken_ = 0;
};

struct Ship {
  explicit Ship(const Stats& stats)
      : health(whole(stats, "health")),
        combat(whole(stats, "combat")),
        dice(whole(stats, "dice")),
        barrage(whole(stats, "barrage")),
        barrage_dice(whole(stats, "barrage_dice")),
        is_fighter(stats.flag("fighter")) {}

  int health, combat, dice, barrage, barrage_dice;
  bool is_fighter;
};

struct Fleet {
  void reset() {
    for (std::size_t ship = 0; ship < ships.size(); ++ship) health[ship] = ships[ship].health;
    standing = ships.size();
  }

  int hits(Generator& random, bool is_barrage) const {
    int scored = 0;
    for (std::size_t ship = 0; ship < ships.size(); ++ship) {
      if (health[ship] == 0) continue;
      const Ship& its = ships[ship];
      for (int die = is_barrage ? its.barrage_dice : its.dice; die > 0; --die)
        scored += roll(random, 1, 10) >= (is_barrage ? its.barrage : its.combat) ? 1 : 0;
    }
    return scored;
  }

  void take(int scored, bool is_barrage) {
    for (int level = is_barrage ? 1 : 2; level > 0; --level) {
      for (std::size_t ship = 0; ship < ships.size() && scored > 0; ++ship) {
        if (health[ship] != level || (is_barrage && !ships[ship].is_fighter)) continue;
        --scored;
        if (--health[ship] == 0) --standing;
      }
    }
  }

  std::vector<Ship> ships;
  std::array<int, most_units> health{};
  std::size_t standing = 0;
};

struct Stack {
  explicit Stack(const Stats& stats)
      : hit_points(whole(stats, "hit_points")),
        health(whole(stats, "creatures") * hit_points),
        attack(whole(stats, "attack")),
        defence(whole(stats, "defence")),
        low(whole(stats, "min_damage")),
        high(whole(stats, "max_damage")),
        speed(whole(stats, "speed")),
        strikes(whole(stats, "strikes")),
        retaliations(whole(stats, "retaliations")) {}

  int damage_to(const Stack& target, int health_now, Generator& random) const {
    const int alive = (health_now + hit_points - 1) / hit_points;
    const int rolls = std::min(alive, 10);
    int sum = 0;
    for (int made = 0; made < rolls; ++made) sum += roll(random, low, high);
    const int lead = attack - target.defence;
    const int per_mille = 1000 + (lead >= 0 ? std::min(50 * lead, 3000) : std::max(25 * lead, -700));
    return std::max(1, sum * alive / rolls * per_mille / 1000);
  }

  int hit_points, health, attack, defence, low, high, speed, strikes, retaliations;
};

class Melee {
 public:
  explicit Melee(const Scenario& scenario)
      : stacks_(units_of<Stack>(scenario, Side::attacker)), attackers_(stacks_.size()) {
    for (const Stack& stack : units_of<Stack>(scenario, Side::defender)) stacks_.push_back(stack);
    std::map<int, std::array<std::vector<std::size_t>, 2>, std::greater<>> by_speed;
    for (std::size_t stack = 0; stack < stacks_.size(); ++stack)
      by_speed[stacks_[stack].speed][stack < attackers_ ? 0 : 1].push_back(stack);
    for (const auto& [speed, sides] : by_speed) equals_.push_back(sides);
  }

  void fight(Totals& totals) {
    for (std::size_t stack = 0; stack < stacks_.size(); ++stack) health_[stack] = stacks_[stack].health;
    front_ = {0, attackers_};
    while (!is_over()) {
      ++totals.duration;
      retaliated_ = {};
      for (const auto& sides : equals_) {
        std::array<std::size_t, 2> next{};
        for (std::size_t side = 0; next[0] < sides[0].size() || next[1] < sides[1].size(); side = 1 - side) {
          while (next[side] < sides[side].size() && health_[sides[side][next[side]]] == 0) ++next[side];
          if (next[side] < sides[side].size()) take_turn(sides[side][next[side]++], totals);
        }
      }
    }
    totals.attacker_wins += front_[0] < attackers_ ? 1 : 0;
  }

 private:
  bool is_over() const { return front_[0] == attackers_ || front_[1] == stacks_.size(); }

  void take_turn(std::size_t stack, Totals& totals) {
    std::size_t countered = most_units;
    for (int made = 0; made < stacks_[stack].strikes && health_[stack] > 0 && !is_over(); ++made) {
      const std::size_t target = front_[stack < attackers_ ? 1 : 0];
      strike(stack, target, totals);
      if (std::exchange(countered, target) != target && health_[target] > 0 &&
          retaliated_[target]++ < stacks_[target].retaliations)
        strike(target, stack, totals);
    }
  }

  void strike(std::size_t stack, std::size_t target, Totals& totals) {
    const int damage = stacks_[stack].damage_to(stacks_[target], health_[stack], random_);
    if (target < attackers_) totals.attacker_damage_taken += damage;
    health_[target] = std::max(0, health_[target] - damage);
    while (front_[0] < attackers_ && health_[front_[0]] == 0) ++front_[0];
    while (front_[1] < stacks_.size() && health_[front_[1]] == 0) ++front_[1];
  }

  std::vector<Stack> stacks_;
  std::size_t attackers_;
  std::vector<std::array<std::vector<std::size_t>, 2>> equals_;  ///< By speed, and then by side.
  std::array<int, most_units> retaliated_{};
  Generator random_{1};
  std::array<int, most_units> health_{};
  std::array<std::size_t, 2> front_{};
};

template <class Game>
Totals play(const Scenario& scenario, std::int64_t fights) {
  Game game{scenario};
  Totals totals;
  for (; fights > 0; --fights) game.fight(totals);
  return totals;
}

}  // namespace

Totals party(const Scenario& scenario, std::int64_t fights) { return play<Encounter>(scenario, fights); }

Totals stacks(const Scenario& scenario, std::int64_t fights) { return play<Melee>(scenario, fights); }

Totals fleet(const Scenario& scenario, std::int64_t fights) {
  Fleet attacker{units_of<Ship>(scenario, Side::attacker)};
  Fleet defender{units_of<Ship>(scenario, Side::defender)};
  Generator random{1};
  Totals totals;
  for (; fights > 0; --fights) {
    attacker.reset();
    defender.reset();
    for (bool is_barrage = true; attacker.standing > 0 && defender.standing > 0; is_barrage = false) {
      const int dealt = attacker.hits(random, is_barrage);
      const int taken = defender.hits(random, is_barrage);
      defender.take(dealt, is_barrage);
      attacker.take(taken, is_barrage);
      totals.duration += is_barrage ? 0 : 1;
      totals.attacker_damage_taken += taken;
    }
    totals.attacker_wins += attacker.standing > 0 ? 1 : 0;
  }
  return totals;
}

}  // namespace battlecalc::plain
