// Random formulas over named and unnamed dice, against a count of every way that the dice can fall.
#include <fmt/format.h>
#include <rapidcheck.h>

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

}  // namespace
}  // namespace battlecalc::formula_tests
