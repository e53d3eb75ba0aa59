#include "framework/formula/board/board.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "framework/document/errors.hpp"

namespace battlecalc::formula {

void Line::erase(const int* place) {
  const auto at = units_.begin() + (place - units_.data());
  if (place - begin() >= end() - place) {
    units_.erase(at);
    return;
  }
  std::move_backward(units_.begin() + static_cast<std::ptrdiff_t>(first_++), at, at + 1);
}

Board::Board(const Cast& its_cast, const Layout& its_layout, Catalog its_catalog)
    : cast(its_cast),
      layout(its_layout),
      catalog(std::move(its_catalog)),
      width(layout.width),
      listed_(cast.listed()),
      first_defender_(cast.wave_starts.front()) {
  tags.reserve(cast.entry_of.size());
  for (const int entry : cast.entry_of) tags.emplace_back(entry, cast[entry].side);
  line_up();
}

void Board::load(std::span<const double> state) {
  if (words.size() < state.size()) words.resize(state.size());
  copy_all(state, words.data());
  index();
}

void Board::line_up() {
  const bool can_change = has_begun() && layout.place != 0;
  if (std::exchange(lined_wave_, wave) == wave && !can_change) return;
  first_defender_ = cast.units_of(Side::defender, wave).first;
  for (const Side side : both_sides) {
    const auto [first, end] = cast.units_of(side, wave);
    line[side].resize(static_cast<std::size_t>(end - first));
    std::iota(line[side].begin(), line[side].end(), first);
  }
  if (!can_change) return;
  tags.erase(tags.begin() + listed_, tags.end());
  for (int unit = listed_; unit < listed_ + static_cast<int>(words[Layout::summoned]); ++unit) {
    const auto entry = static_cast<int>(record(unit)[layout.entry]);
    tags.emplace_back(entry, cast[entry].side);
    if (entry != 0) line[side_of(unit)].push_back(unit);
  }
  for (const Side side : both_sides)
    std::ranges::sort(line[side], {}, [&](int unit) { return record(unit)[layout.place]; });
}

namespace {

/// The solver loads many states in a row in which the same units stand.
bool has_the_same_posts(const Board& board) {
  const Layout& layout = board.layout;
  if (board.standing_in_entry.empty() || board.cast.waves() > 1 || layout.place != 0 || layout.benched != 0)
    return false;
  int changes = 0;
  for (int unit = 0; unit < board.units(); ++unit) {
    const bool stood = (board.post_of(unit) & (Group::standing | Group::bystanding)) != 0;
    changes += static_cast<int>(stood != (board.health(unit) > 0));
  }
  return changes == 0;
}

}  // namespace

void Board::index() {
  if (!words.empty()) {
    records = words.data() + layout.first_record();
    wave = static_cast<int>(words[Layout::wave]);
  }
  line_up();
  if (!has_begun() || has_the_same_posts(*this)) return;
  // Those of other waves are in no line.
  for (int unit = 0; cast.waves() > 1 && unit < listed_; ++unit)
    tags[static_cast<std::size_t>(unit)].post = post_in_full(unit);
  standing_in_entry.assign(cast.entries.size(), 0);
  for (const Side side : both_sides) index_posts(side);
}

void Board::index_posts(Side side) {
  for (const int unit : line[side]) standing_in_entry[static_cast<std::size_t>(entry_of(unit))] = 0;

  standing[side].clear();
  on_the_bench[side] = 0;
  for (const int unit : line[side]) {
    const std::uint8_t post = post_in_full(unit);
    tags[static_cast<std::size_t>(unit)].post = post;
    on_the_bench[side] += static_cast<int>(post == Group::benched);
    if (post != Group::standing) continue;
    standing[side].add(unit);
    ++standing_in_entry[static_cast<std::size_t>(entry_of(unit))];
  }
}

Board::Posts Board::posts_of(Side side) const {
  const auto [first, end] = cast.units_of(side, wave);
  return {standing[side],
          {tags.begin() + first, tags.begin() + end},
          {standing_in_entry.begin() + entry_of(first), standing_in_entry.begin() + entry_of(end - 1) + 1}};
}

DiceTable& Board::table_of(const Distribution& values) const {
  std::vector<double> key;
  for (const Piece& piece : values.pieces()) key.insert(key.end(), {piece.low, piece.chance});
  return dice_tables_.try_emplace(std::move(key), values).first->second;
}

void Board::note_change_of_post(int unit) {
  const Side side = side_of(unit);
  const int change = health(unit) > 0 ? 1 : -1;
  tags[static_cast<std::size_t>(unit)].post = post_in_full(unit);
  if (entry(unit).is_bystander) return;
  if (layout.benched != 0 && record(unit)[layout.benched] != 0) {
    on_the_bench[side] += change;
    return;
  }
  Line& up = standing[side];
  const int* place = layout.place == 0 ? std::lower_bound(up.begin(), up.end(), unit)
                                       : std::ranges::lower_bound(up, place_of(unit), {},
                                                                  [&](int each) { return place_of(each); });
  if (change > 0) {
    up.insert(place, unit);
  } else {
    up.erase(place);
  }
  standing_in_entry[static_cast<std::size_t>(entry_of(unit))] += change;
}

int Board::place_of(int unit) const {
  if (has_begun() && layout.place != 0) return static_cast<int>(record(unit)[layout.place]);
  return unit - entry(unit).first + entry(unit).first_place;
}

void Board::find(const Group& group, int asker, std::vector<int>& found) const {
  if (group.part == Group::Part::self) return found.push_back(asker);
  const Side own = group.is_absolute ? Side::attacker : side_of(asker);
  for (const Side side : both_sides) {
    if (const std::uint8_t posts = side == own ? group.own : group.other; posts != 0)
      find_on(side, posts, group, asker, found);
  }
}

void Board::find_on(Side side, std::uint8_t posts, const Group& group, int asker,
                    std::vector<int>& found) const {
  using enum Group::Part;
  if (group.part == leaders) return found.push_back(leader(side));
  const bool is_timeless = group.before_fight || !has_begun();
  if (is_timeless && (posts & Group::standing) == 0) return;
  const std::size_t start = found.size();
  if (is_timeless) {
    const auto [first, end] = cast.units_of(side, wave);
    for (int unit = first; unit < end; ++unit) found.push_back(unit);
  } else if (posts == Group::standing) {
    found.insert(found.end(), standing[side].begin(), standing[side].end());
  } else {
    for (const int unit : line[side]) {
      if ((post_of(unit) & posts) != 0) found.push_back(unit);
    }
  }
  if (group.part == all) return;

  const auto place = [&](int unit) { return is_timeless ? unit : place_of(unit); };
  const auto first = found.begin() + static_cast<std::ptrdiff_t>(start);
  const auto before = std::ranges::lower_bound(first, found.end(), place(asker), {}, place);
  const auto after = before + (before != found.end() && *before == asker ? 1 : 0);
  const int on_the_left = before != first && group.part != right ? before[-1] : nobody;
  const int on_the_right = after != found.end() && group.part != left ? *after : nobody;
  found.erase(group.part == ahead ? before : first, found.end());
  if (group.part == ahead) return;
  if (on_the_left != nobody) found.push_back(on_the_left);
  if (on_the_right != nobody) found.push_back(on_the_right);
}

double Frame::draw(std::string_view why) const {
  if (draws == nullptr) throw BadInput(std::string{why} + ", which can be drawn only during the fight");
  return draws->draw(why);
}

Frame Prelude::frame_of(const Entry& entry) {
  board_.wave = entry.wave;
  board_.index();
  return Frame::of(board_, entry.first, board_.leader(opponent(entry.side)));
}

}  // namespace battlecalc::formula
