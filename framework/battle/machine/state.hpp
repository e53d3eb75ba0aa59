#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <vector>

#include "framework/battle/program/program.hpp"

namespace battlecalc::battle {

/// All that the rest of a fight depends on, as one block of numbers: the board, and after it a stack of
/// frames and of what loops have left to do. The other members are an index, which `load` makes afresh.
class State : public Board {
 public:
  enum Header : std::size_t {
    instruction_word = Layout::own_header,
    self_word,
    target_word,
    locals_word,
    verdict,  ///< 1 more than the outcome that a step has decreed.
    is_resting,
    held_draw,  ///< 1 more than the order that a schedule in C++ has drawn for the whole fight.
    // The last reaction that waits, with its unit 1 up, and those before it as a list in the catalog.
    reacting_unit,
    reacting_to,
    reaction_kind,
    reaction_amount,
    earlier_reactions,
    header_words,
  };
  enum Reaction { missed, struck, damaged };
  /// Below a frame's locals: where to go back to, and the caller's locals, self and target.
  static constexpr std::size_t frame_words = 4;
  static constexpr double unwritten = -formula::no_value;
  static constexpr double end_of_list = -1;

  explicit State(const Program& program);

  void load(std::span<const double> block);
  /// Loads the state in which every fight begins.
  void restart();
  std::span<const double> block() const { return {words.data(), top}; }
  /// Call it after changing who is where.
  void reindex();

  /// Makes room for this many more words on the stack.
  void reserve(std::size_t count) {
    if (top + count > end_) [[unlikely]]
      grow(count);
  }
  void push(double word) {
    reserve(1);
    *top++ = word;
  }
  double pop() { return *--top; }
  int pop_whole() { return static_cast<int>(pop()); }
  /// The first is popped first, and `end_of_list` last.
  void push_list(std::span<const int> listed);

  /// Puts one more unit in its side's line, behind this many others.
  int add_unit(std::span<const double> fresh, std::ptrdiff_t ahead);
  /// Frees the records of the summoned units that have fallen and, if asked, of all the defenders'.
  void dismiss(bool all_defenders);
  /// Call it after changing the order of a side's `line`.
  void give_places(Side side);
  bool stands(Side side) const { return !standing[side].empty() || on_the_bench[side] > 0; }
  /// Calls `visit` with each unit of this wave's fight and, if there are any, each shared record.
  void each_record(const std::invocable<double*> auto& visit) const {
    for (const Side side : both_sides) {
      for (const int unit : line[side]) visit(record(unit));
    }
    for (int shared = -Layout::shared_records; layout.has_shared_records && shared < nobody; ++shared)
      visit(record(shared));
  }

  /// Of every record.
  void clear_words(std::span<const std::size_t> cleared) const {
    double* const first = record(layout.has_shared_records ? -Layout::shared_records : 0);
    for (const std::size_t word : cleared) {
      for (double* each = first + word; each < stack; each += width) *each = 0;
    }
  }

  /// A side's drafts for a record: its change to the health, and then its new value for each status.
  double* draft(int unit, Side by) const {
    return record(unit) + program_.drafts + (by == Side::attacker ? 0 : layout.visible);
  }
  bool has_drafts(int unit) const;
  /// Call it after changing many records.
  void begin_epoch() {
    ++epoch;
    ++version;
    changes.clear();
  }
  void note_change(int unit) {
    ++version;
    if (is_large) [[unlikely]]
      log_change(unit);
  }

  [[gnu::always_inline]] void queue_reaction(int unit, int other, Reaction kind, double amount) {
    double* const last = &words[reacting_unit];
    if (has_reactions()) [[unlikely]]
      put_reaction_by();
    last[0] = unit + 1;
    last[1] = other;
    last[2] = kind;
    last[3] = amount;
  }
  bool has_reactions() const { return words[reacting_unit] != 0; }
  /// Moves them onto the stack, the earliest on top.
  void push_reactions();

  double* stack = nullptr;
  double* locals = nullptr;
  double* top = nullptr;
  std::vector<int> touched;           ///< The records that have drafts. One may be here twice.
  bool has_drafted_statuses = false;  ///< As far as is known.
  std::size_t version = 0;            ///< It grows whenever a health, a status or a draft may have changed.
  std::vector<int> falling;           ///< The units whose falls are yet to be settled.
  std::ptrdiff_t unsorted_falls = 0;  ///< The last of those. The rest are in order, the first last.
  /// In a large fight: each unit whose record has changed since the `epoch` began.
  bool is_large;
  std::vector<int> changes;
  std::size_t epoch = 0;

 private:
  void grow(std::size_t count);
  void point(std::ptrdiff_t locals_at, std::ptrdiff_t top_at);
  void log_change(int unit);
  void put_reaction_by();

  const Program& program_;
  double* end_ = nullptr;
  std::optional<PerSide<Posts>> first_posts_;  ///< Where nothing else of the index can change.
};

}  // namespace battlecalc::battle
