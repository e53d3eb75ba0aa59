#include "framework/chance/dice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "framework/chance/die.hpp"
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
    constexpr std::array<std::string_view, 5> spaces{" ", "\t", "\u00A0", "\u2009", "\u202F"};
    while (std::ranges::any_of(spaces, [&](std::string_view space) { return take_text(space); })) {
    }
    return rest_.empty();
  }

  bool take(std::string_view one_of) {
    if (at_end() || one_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// 1 or -1 for a run of signs, as in `+ -1`, and 0 for none. Word processors make a minus of their own.
  double take_signs() {
    double sign = 0;
    while (true) {
      const bool is_minus = take("-") || take_text("−") || take_text("–") || take_text("—");
      if (!is_minus && !take("+")) return sign;
      sign = (sign < 0) != is_minus ? -1 : 1;
    }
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
  bool take_text(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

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
  double sign = text.take_signs() < 0 ? -1 : 1;
  while (true) {
    const auto count = text.take_number();
    if (text.take("dD")) {
      const auto sides = text.take("%") ? 100 : text.take_number();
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
    sign = text.take_signs();
    if (sign == 0) text.fail();
  }
}

}  // namespace

Distribution faces_of(std::int64_t sides, Rethrow rethrow) {
  Distribution plain = Distribution::uniform_whole(1, sides);
  if (rethrow.at_most < 1 && !rethrow.explodes) return plain;
  const auto top = static_cast<double>(sides);
  std::vector<Piece> faces;
  if (!rethrow.explodes) {
    const double again = std::min(top, true_floor(rethrow.at_most)) / top;
    faces = plain.pieces();
    for (Piece& face : faces) face.chance = again + (face.low > again * top + 0.5 ? 1 : 0);
    return Distribution{std::move(faces)};
  }
  if (sides == 1) throw BadInput("a die of one side would explode for ever");
  double banked = 0;
  for (double reached = 1; reached >= least_explosion; reached /= top, banked += top) {
    const bool is_last = reached / top < least_explosion;
    for (const Piece& face : plain.pieces()) {
      if (face.low < top || is_last) faces.push_back({banked + face.low, banked + face.low, reached});
    }
  }
  return Distribution{std::move(faces)};
}

Distribution roll_dice(std::int64_t count, std::int64_t sides, Rethrow rethrow) {
  if (count < 0 || sides < 1) throw BadInput(fmt::format("{}d{} cannot be rolled", count, sides));
  require_few_dice(static_cast<double>(count), static_cast<double>(count) * static_cast<double>(sides));
  // Exploding dice have a long tail that no sum could feel.
  const auto add = [&](const Distribution& left, const Distribution& right) {
    if (!rethrow.explodes) return left + right;
    std::vector<Piece> totals = (left + right).pieces();
    while (totals.back().chance < least_explosion * least_explosion) totals.pop_back();
    return Distribution{std::move(totals)};
  };
  Distribution total{0};
  // By doubling, so that many dice take few sums.
  for (Distribution group = faces_of(sides, rethrow); count > 0; count /= 2) {
    if (count % 2 == 1) total = add(total, group);
    if (count > 1) group = add(group, group);
  }
  return total;
}

Distribution roll_dice(std::string_view notation, Rethrow rethrow) {
  const Dice dice = parse_dice(notation);
  Distribution total{dice.bonus};
  for (const auto& [count, sides, sign] : dice.pools) {
    total = total + roll_dice(count, sides, rethrow).scaled(sign);
  }
  return total;
}

Distribution roll_dice(std::int64_t count, std::int64_t sides) { return roll_dice(count, sides, {}); }

Distribution roll_dice(std::string_view notation) { return roll_dice(notation, Rethrow{}); }

void check_dice(std::string_view notation) { parse_dice(notation); }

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
