#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/chance/random.hpp"
#include "framework/formula/board/cast.hpp"
#include "framework/formula/board/catalog.hpp"
#include "framework/formula/board/dice_table.hpp"
#include "framework/formula/board/group.hpp"
#include "framework/formula/board/reads.hpp"
#include "framework/model/chain.hpp"
#include "framework/model/working.hpp"

namespace battlecalc::formula {

/// Gives the end of the copy. GCC 12's `std::ranges::copy` goes an item at a time.
template <class Item>
Item* copy_all(const std::ranges::contiguous_range auto& items, Item* to) {
  return std::copy(items.data(), items.data() + items.size(), to);
}

/// Whose a status is.
enum class Holder { unit, side, fight };

/// Where things are in a state: a header, a record for each side and one for the fight, and one for each
/// unit. A record begins with the health and the statuses that can change. Each word that is named here is 0
/// if the fight has no need of it.
struct Layout {
  enum Header : std::size_t { clock, wave, summoned, own_header };
  /// The shared records come before the first unit's, with one to spare for `nobody`.
  static constexpr int shared_records = 4;
  static constexpr int record_of(Holder holder, Side side) {
    return holder == Holder::fight ? -2 : static_cast<int>(side) - shared_records;
  }

  std::size_t header = own_header;
  bool has_shared_records = false;
  std::size_t width = 1;
  std::size_t visible = 1;           ///< The words that formulas can read.
  std::vector<std::size_t> word_of;  ///< By status.
  std::vector<Holder> holder_of;
  std::size_t benched = 0;
  std::size_t place = 0;  ///< In its side's line, where that can change.
  std::size_t entry = 0;  ///< Of a summoned unit. It is 0 in a record that is free for the next.

  std::size_t first_record() const { return header + (has_shared_records ? shared_records * width : 0); }
};

/// Units in order. One at either end leaves at no cost, which keeps a long line's losses cheap.
class Line {
 public:
  std::span<const int> units() const { return std::span{units_}.subspan(first_); }
  const int* begin() const { return units_.data() + first_; }
  const int* end() const { return units_.data() + units_.size(); }
  std::size_t size() const { return units_.size() - first_; }
  bool empty() const { return begin() == end(); }

  void clear() {
    units_.clear();
    first_ = 0;
  }
  void add(int unit) { units_.push_back(unit); }
  void insert(const int* place, int unit) { units_.insert(units_.begin() + (place - units_.data()), unit); }
  void erase(const int* place);
  void erase_first() { ++first_; }

 private:
  std::vector<int> units_;
  std::size_t first_ = 0;
};

/// A fight as its rules see it. All of its state is `words`, and the rest is an index to that.
class Board {
 public:
  /// What is kept at hand about each unit.
  struct Tag {
    Tag() = default;
    Tag(int its_entry, Side its_side)
        : entry(its_entry), side(static_cast<std::uint16_t>(its_side)), post(0) {}

    int entry;
    // A byte would be taken to change everything else in memory, which would then be read again.
    std::uint16_t side;
    std::uint16_t post;
  };

  /// One side's part of the index, to be put back when its units are again as they were.
  struct Posts {
    Line standing;
    std::vector<Tag> tags;
    std::vector<int> standing_in_entry;
  };

  /// Before the fight, when it has no state.
  Board(const Cast& its_cast, const Layout& its_layout, Catalog its_catalog);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  /// Takes on this state.
  void load(std::span<const double> state);
  /// Call it after changing more in `words` than one unit's health.
  void index();
  /// The same for one side, whose `line` and `tags` are right but for the posts.
  void index_posts(Side side);
  /// Call it when a unit has fallen or risen.
  [[gnu::always_inline]] void note_fall_or_rise(int unit) {
    Line& up = standing[side_of(unit)];
    if (up.empty() || *up.begin() != unit) return note_change_of_post(unit);
    up.erase_first();
    Tag& its = tags[static_cast<std::size_t>(unit)];
    its.post = Group::fallen;
    --standing_in_entry[static_cast<std::size_t>(its.entry)];
  }
  /// These two are only for a fight in which no unit moves or is benched.
  Posts posts_of(Side side) const;
  void restore(Side side, const Posts& posts) {
    standing[side] = posts.standing;
    copy_all(posts.tags, tags.data() + leader(side));
    copy_all(posts.standing_in_entry, standing_in_entry.data() + entry_of(leader(side)));
  }
  /// Formulas that roll the same dice share a table, which then stays in the processor's cache.
  DiceTable& table_of(const Distribution& values) const;

  bool has_begun() const { return records != nullptr; }
  double* record(int unit) const { return records + unit * static_cast<std::ptrdiff_t>(width); }
  double health(int unit) const { return *record(unit); }
  double clock() const { return has_begun() ? words[Layout::clock] : 0; }
  int units() const { return static_cast<int>(tags.size()); }
  const Tag& tag(int unit) const { return tags[static_cast<std::size_t>(unit)]; }
  int entry_of(int unit) const { return tag(unit).entry; }
  const Entry& entry(int unit) const { return cast[entry_of(unit)]; }
  Side side_of(int unit) const { return static_cast<Side>(tag(unit).side); }
  /// From 1.
  int place_of(int unit) const;
  /// The side's first listed unit, standing or not.
  int leader(Side side) const { return side == Side::attacker ? 0 : first_defender_; }
  /// The first that stands, or else the leader.
  int front(Side side) const { return standing[side].empty() ? leader(side) : *standing[side].begin(); }
  /// 0 for a record that is free.
  std::uint8_t post_of(int unit) const { return static_cast<std::uint8_t>(tag(unit).post); }
  /// Adds the group's units to `found`, the attackers first and each side in the order of its line.
  void find(const Group& group, int asker, std::vector<int>& found) const;
  /// Visits them in that order during a fight, until `visit` gives false. Gives whether it never did.
  [[gnu::always_inline]] bool each_in(const Group& group, int asker,
                                      const std::predicate<int> auto& visit) const {
    if (group.part != Group::Part::all || group.before_fight) return each_found(group, asker, visit);
    const Side own = group.is_absolute ? Side::attacker : side_of(asker);
    for (const Side side : both_sides) {
      const std::uint8_t posts = side == own ? group.own : group.other;
      if (posts == 0 || ((posts & Group::standing) == 0 && standing[side].size() == line[side].size()))
        continue;
      for (const int unit : posts == Group::standing ? standing[side].units() : std::span{line[side]}) {
        if ((post_of(unit) & posts) != 0 && !visit(unit)) return false;
      }
    }
    return true;
  }

  const Cast& cast;
  const Layout& layout;
  mutable Catalog catalog;
  std::vector<double> words;
  double* records = nullptr;
  std::size_t width;
  int wave = 0;
  std::vector<Tag> tags;
  PerSide<std::vector<int>> line;  ///< Everyone who is in this wave's fight.
  PerSide<Line> standing;
  PerSide<int> on_the_bench;
  std::vector<int> standing_in_entry;

 private:
  bool each_found(const Group& group, int asker, const std::predicate<int> auto& visit) const {
    const std::size_t first = found_.size();
    find(group, asker, found_);
    bool goes_on = true;
    for (std::size_t index = first; goes_on && index < found_.size(); ++index) goes_on = visit(found_[index]);
    found_.erase(found_.begin() + static_cast<std::ptrdiff_t>(first), found_.end());
    return goes_on;
  }
  std::uint8_t post_in_full(int unit) const {
    if (entry(unit).is_bystander) return health(unit) > 0 ? Group::bystanding : 0;
    if (!(health(unit) > 0)) return Group::fallen;
    return layout.benched != 0 && record(unit)[layout.benched] != 0 ? Group::benched : Group::standing;
  }
  void note_change_of_post(int unit);
  void line_up();
  void find_on(Side side, std::uint8_t posts, const Group& group, int asker, std::vector<int>& found) const;

  mutable std::vector<int> found_;  ///< For the visits that are under way.
  mutable std::map<std::vector<double>, DiceTable> dice_tables_;
  int listed_;
  int first_defender_;
  int lined_wave_ = -1;
};

/// Where one formula is worked out.
struct Frame {
  const Board* board = nullptr;
  int self = 0;
  int target = 0;
  /// Their records, and the shared ones. In a moment, these are as the acting side has left them.
  const double* self_record = nullptr;
  const double* target_record = nullptr;
  const double* shared = nullptr;  ///< Where the first unit's record would be.
  const double* locals = nullptr;  ///< With none, each is 0.
  Random* random = nullptr;
  const double* it_record = nullptr;  ///< Of the unit that a rolled formula is going over.

  // Only for summing over rolls.
  std::span<const double> roll{};  ///< What the parts of this attack share.
  Draws* draws = nullptr;
  Reads* reads = nullptr;  ///< If set, it learns what is read.
  std::vector<Working>* workings = nullptr;

  static Frame of(const Board& board, int self, int target) {
    if (!board.has_begun()) return {&board, self, target};
    return {&board, self, target, board.record(self), board.record(target), board.records};
  }
  double draw(std::string_view why) const;
};

/// A scenario before its fight, of which only the stats and rules can be read.
class Prelude {
 public:
  Prelude(const Scenario& scenario, std::shared_ptr<const Words> words)
      : cast_(scenario), board_(cast_, layout_, Catalog{std::move(words)}) {}

  const Cast& cast() const { return cast_; }
  /// With this entry's first unit as `self`, and its first enemy as `target`.
  Frame frame_of(const Entry& entry);
  Frame frame_of(Side side) { return frame_of(board_.entry(cast_.units_of(side, 0).first)); }

 private:
  Cast cast_;
  Layout layout_;
  Board board_;
};

}  // namespace battlecalc::formula
