#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "framework/battle/program/program.hpp"

namespace battlecalc::battle {

/// Adds to `key` all that an answer with these reads depends on.
void add_to_key(const Reads& reads, const Frame& frame, std::vector<double>& key);

/// Which of a site's versions serves for a target, and which entries that one serves for. Where the targets'
/// stats differ, each has its own, so that they are folded in.
class Versions {
 public:
  Versions() = default;
  Versions(const Cast& cast, const Setting& setting, const Reads& reads);

  std::size_t size() const { return size_; }
  [[gnu::always_inline]] std::size_t of(const Board& board, int target) const {
    const Board::Tag& tag = board.tag(target);
    return (static_cast<unsigned>(tag.entry) & entry_bits_) | (tag.side & side_bits_);
  }
  std::vector<int> entries(const Board& board, const Setting& setting, int target) const;
  /// Whether an answer that read these serves for every unit that shares its version.
  bool share(const Setting& setting, const Reads& reads) const {
    return (entry_bits_ != 0 || reads.target == 0 || setting.target.size() == 1) &&
           (reads.self == 0 || setting.self.size() == 1);
  }

 private:
  unsigned size_ = 0;
  unsigned entry_bits_ = 0;  ///< All of them, or none.
  unsigned side_bits_ = 0;
};

/// A frame with the locals that were known when its site was compiled, which no instruction has set.
class FullFrame {
 public:
  FullFrame(const Frame& seen, const Setting& setting);
  FullFrame(const FullFrame&) = delete;
  FullFrame& operator=(const FullFrame&) = delete;

  Frame frame;

 private:
  std::array<double, max_locals> locals_;
};

/// Works out a program's terms, with code that it makes as each is first needed.
class Terms {
 public:
  Terms(const Program& program, Chooser& chooser)
      : program_(program), chooser_(chooser), ready_(program.sites.size()), sites_(program.sites.size()) {}

  /// Its code, which gives NaN wherever `value_in_full` is needed.
  [[gnu::always_inline]] const formula::Operation& operation(int site, const Board& board, int target) const {
    const Ready& ready = ready_[static_cast<std::size_t>(site)];
    return *ready.operations[ready.versions.of(board, target)];
  }
  double value_in_full(int site, const Frame& frame);
  const AliasTable<double>::View* table(int site) const {
    return ready_[static_cast<std::size_t>(site)].table;
  }
  bool needs_target(int site) const { return ready_[static_cast<std::size_t>(site)].needs_target; }
  /// Good until the next call.
  const Distribution& distribution(int site, const Frame& frame);
  /// NaN where it has none.
  double mean(const Operand& operand, const Frame& frame);
  [[noreturn]] void refuse(const Operand& operand, const Frame& frame, const std::string& cause) const;

 private:
  struct Version {
    std::optional<double> constant;
    std::unique_ptr<formula::Code> code;
    // A roll's chances, for each state of what it reads.
    std::optional<Interner> keys;
    std::deque<Distribution> distributions;
  };
  struct Made {
    std::vector<std::unique_ptr<Version>> each;
    std::vector<const formula::Operation*> operations;
  };
  /// Stands for a version that has no code, or none yet. It gives NaN.
  static const formula::Operation* const unmade;
  /// All that is looked at on the way to a site's code.
  struct Ready {
    const formula::Operation* const* operations = &unmade;
    Versions versions;
    bool needs_target = true;
    const AliasTable<double>::View* table = nullptr;  ///< Where it is only a roll of dice.
    bool rolls = false;                               ///< In any version so far.
    const formula::Operation* only = unmade;          ///< Where it has one version.
  };

  Version& version(int site, const Frame& frame);
  Version& make_version(std::size_t site, const Frame& frame);

  const Program& program_;
  Chooser& chooser_;
  std::vector<Ready> ready_;
  std::vector<Made> sites_;
  /// Many sites only look at one word, and those that do it alike share an operation, which then stays in the
  /// cache.
  std::map<std::tuple<formula::Record, int, double, double, std::uintptr_t>, const formula::Operation*>
      shared_;
  std::vector<double> key_;
  Distribution unkept_;
  std::size_t kept_ = 0;
};

}  // namespace battlecalc::battle
