#include "framework/chance/dice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "framework/chance/dice_limits.hpp"
#include "framework/document/errors.hpp"

namespace battlecalc {
namespace {

void require_few_dice(double count, double total) {
  const double most =
      count > 1 ? static_cast<double>(max_dice_total) : static_cast<double>(Distribution::max_pieces);
  if (count > max_dice || total > most) {
    throw Refusal(
        fmt::format("too many dice: the limit is {} of them, adding up to {}", max_dice, max_dice_total));
  }
}

/// Reads dice notation from left to right.
class Notation {
 public:
  explicit Notation(std::string_view text) : whole_(text), rest_(text) {}

  bool at_end() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
    return rest_.empty();
  }

  bool take(std::string_view one_of) {
    if (at_end() || one_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::optional<std::int64_t> take_number() {
    std::uint32_t number = 0;
    if (at_end()) return std::nullopt;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    if (error == std::errc::result_out_of_range) throw Refusal("too many dice, or too large a number");
    if (error != std::errc{}) return std::nullopt;
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return number;
  }

  [[noreturn]] void fail() const {
    throw BadInput(fmt::format("'{:.40}' is not dice; write them as 2d6 or 1d8+3", whole_));
  }

 private:
  std::string_view whole_;
  std::string_view rest_;
};

struct Dice {
  struct Pool {
    std::int64_t count;
    std::int64_t sides;
    double sign;
  };

  std::vector<Pool> pools;
  double bonus = 0;
};

Dice parse_dice(std::string_view notation) {
  Notation text{notation};
  Dice parsed;
  double dice = 0;
  double pips = 0;
  double sign = text.take("-") ? -1 : 1;
  while (true) {
    const auto count = text.take_number();
    if (text.take("dD")) {
      const auto sides = text.take_number();
      if (!sides || *sides == 0) text.fail();
      // Even a term of no dice counts as one, which bounds the work that a long text can ask for.
      const auto counted = static_cast<double>(std::max<std::int64_t>(1, count.value_or(1)));
      dice += counted;
      pips += counted * static_cast<double>(*sides);
      require_few_dice(dice, pips);
      parsed.pools.push_back({count.value_or(1), *sides, sign});
    } else if (count) {
      parsed.bonus += sign * static_cast<double>(*count);
    } else {
      text.fail();
    }
    if (text.at_end()) return parsed;
    sign = text.take("-") ? -1 : 1;
    if (sign > 0 && !text.take("+")) text.fail();
  }
}

}  // namespace

Distribution roll_dice(std::int64_t count, std::int64_t sides) {
  if (count < 0 || sides < 1) throw BadInput(fmt::format("{}d{} cannot be rolled", count, sides));
  require_few_dice(static_cast<double>(count), static_cast<double>(count) * static_cast<double>(sides));
  Distribution total{0};
  // By doubling, so that many dice take few sums.
  for (Distribution group = Distribution::uniform_whole(1, sides); count > 0; count /= 2) {
    if (count % 2 == 1) total = total + group;
    if (count > 1) group = group + group;
  }
  return total;
}

void check_dice(std::string_view notation) { parse_dice(notation); }

Distribution roll_dice(std::string_view notation) {
  const Dice dice = parse_dice(notation);
  Distribution total{dice.bonus};
  for (const auto& [count, sides, sign] : dice.pools) total = total + roll_dice(count, sides).scaled(sign);
  return total;
}

Distribution best_of(std::int64_t count, std::int64_t sides) {
  if (count < 1 || sides < 1) throw BadInput(fmt::format("there is no best of {}d{}", count, sides));
  std::vector<Piece> faces = Distribution::uniform_whole(1, sides).pieces();
  double below = 0;
  for (Piece& face : faces) {
    const double at_most = std::pow(face.low / static_cast<double>(sides), static_cast<double>(count));
    face.chance = at_most - below;
    below = at_most;
  }
  return Distribution{std::move(faces)};
}

}  // namespace battlecalc
