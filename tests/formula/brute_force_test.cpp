// Random formulas over named and unnamed dice, against a count of every way that the dice can fall.
#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>
#include <functional>
#include <map>

#include "tests/formula/support.hpp"

namespace battlecalc::formula_tests {
namespace {

constexpr int sides = 3;
constexpr int most_dice = 6;
using Throw = std::vector<int>;

struct Made {
  std::string text;
  std::function<int(const Throw&)> value;
};

class Maker {
 public:
  Maker() {
    dice = 2;
    lets = "  pool: 2d3\n";
    names_ = {{"pool", [](const Throw& faces) { return faces[0] + faces[1]; }},
              {"highest(pool)", [](const Throw& faces) { return std::max(faces[0], faces[1]); }},
              {"nth_highest(pool, 2)", [](const Throw& faces) { return std::min(faces[0], faces[1]); }}};
    for (const char* name : {"a", "b", "c"}) {
      const Made let = formula(2);
      lets += fmt::format("  {}: {}\n", name, let.text);
      names_.push_back({name, let.value});
      names_.push_back(names_.back());
    }
  }

  Made formula(int depth) {
    const int form = pick(depth == 0 ? 2 : 6);
    if (form == 0 && dice < most_dice)
      return {"d3", [die = dice++](const Throw& faces) { return faces[die]; }};
    if (form <= 1) return names_[pick(static_cast<int>(names_.size()))];
    const Made x = formula(depth - 1);
    const Made y = formula(depth - 1);
    if (form == 2)
      return {'(' + x.text + " + " + y.text + ')', [=](const Throw& t) { return x.value(t) + y.value(t); }};
    if (form == 3)
      return {'(' + x.text + " - " + y.text + ')', [=](const Throw& t) { return x.value(t) - y.value(t); }};
    if (form == 4) {
      return {"min(" + x.text + ", " + y.text + ')',
              [=](const Throw& t) { return std::min(x.value(t), y.value(t)); }};
    }
    const Made z = formula(depth - 1);
    return {fmt::format("(if {} > 2 then {} else {})", x.text, y.text, z.text),
            [=](const Throw& t) { return x.value(t) > 2 ? y.value(t) : z.value(t); }};
  }

  int dice = 0;
  std::string lets;

 private:
  static int pick(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

  std::vector<Made> names_;
};

bool next_throw(Throw& faces) {
  for (int& face : faces) {
    if (++face <= sides) return true;
    face = 1;
  }
  return false;
}

TEST(BruteForce, AgreesOnTheJointChancesOfHitDamageAndHarm) {
  EXPECT_TRUE(rc::check([] {
    Maker maker;
    const Made hit = maker.formula(1);
    const Made damage = maker.formula(2);
    const Made harm = maker.formula(1);

    std::map<std::tuple<bool, double, double>, double> gap;
    Throw faces(maker.dice, 1);
    do {
      const bool lands = hit.value(faces) > 1;
      gap[{lands, lands ? std::max(0, damage.value(faces)) : 0, std::max(0, harm.value(faces))}] +=
          std::pow(sides, -maker.dice);
    } while (next_throw(faces));

    const std::string keys = fmt::format("let:\n{}hit: {} > 1\ndamage: {}\neffects:\n  harm_self: {}\n",
                                         maker.lets, hit.text, damage.text, harm.text);
    RC_LOG() << keys;
    for (const Strike::Branch& branch : strike_under(keys).branches) {
      for (const Piece& piece : branch.damage.pieces()) {
        gap[{branch.landed, piece.low, -branch.aftermath.self_health}] -= branch.chance * piece.chance;
      }
    }
    for (const auto& [outcome, difference] : gap) RC_ASSERT(std::abs(difference) < tiny);
  }));
}

TEST(BruteForce, AgreesWithTheRolledBlows) {
  constexpr int codes = 97;
  constexpr int trials = 4000;
  EXPECT_TRUE(rc::check([&] {
    Maker maker;
    const Made hit = maker.formula(1);
    const Made damage = maker.formula(2);
    const Made harm = maker.formula(1);

    // The health that the attacker loses is a code for all three, so its histogram shows their joint chances.
    std::vector<double> expected(codes);
    Throw faces(maker.dice, 1);
    do {
      const int dealt = hit.value(faces) > 1 ? 1 + 2 * std::max(0, damage.value(faces)) : 0;
      expected[(dealt + 23 * std::max(0, harm.value(faces))) % codes] += std::pow(sides, -maker.dice);
    } while (next_throw(faces));

    // A blow that reads no health would be drawn from the solver's table, and never rolled.
    const std::string keys = fmt::format(
        "let:\n{}hit: {} > self.health - 99\ndamage: {}\n"
        "effects:\n  harm_self: mod(count(hit) + 2 * damage + 23 * max(0, {}), {})\n"
        "schedule: {{policy: rounds, limit: 1, attacks: self.is_attacker}}\n",
        maker.lets, hit.text, damage.text, harm.text, codes);
    RC_LOG() << keys;
    const Ruleset ruleset = compiled(usual_stats + keys);
    const Result result = run(ruleset, fight_of(ruleset, {{"health", 100}}, {{"health", 10'000}}),
                              {.method = Method::simulate, .trials = trials, .threads = 1});
    std::vector<double> seen(codes);
    for (const Piece& bin : result.distribution("attacker_health_left")->bins) {
      RC_ASSERT(bin.is_point());
      seen.at(static_cast<std::size_t>(100 - bin.low)) = bin.chance;
    }
    for (int code = 0; code < codes; ++code) {
      const double chance = expected[code];
      const double room =
          chance == 0 ? 0 : 5 * std::sqrt(chance * std::abs(1 - chance) / trials) + 3.0 / trials;
      RC_ASSERT(std::abs(seen[code] - chance) <= room);
    }
  }));
}

}  // namespace
}  // namespace battlecalc::formula_tests
