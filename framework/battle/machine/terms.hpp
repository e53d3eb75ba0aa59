#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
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
    if (is_by_entry_) return static_cast<std::size_t>(board.entry_of(target));
    return size_ == 1 ? 0 : static_cast<std::size_t>(board.side_of(target));
  }
  std::vector<int> entries(const Board& board, const Setting& setting, int target) const;
  /// Whether an answer that read these serves for every unit that shares its version.
  bool share(const Setting& setting, const Reads& reads) const {
    return (is_by_entry_ || reads.target == 0 || setting.target.size() == 1) &&
           (reads.self == 0 || setting.self.size() == 1);
  }

 private:
  std::size_t size_ = 0;
  bool is_by_entry_ = false;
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
      : program_(program), chooser_(chooser), sites_(program.sites.size()) {}

  double value(int site, const Frame& frame);
  /// Null unless the site has been met with such a target, and is only a glance at the state.
  [[gnu::always_inline]] const formula::Glance* glance(int site, const Board& board, int target) const {
    const Made& made = sites_[static_cast<std::size_t>(site)];
    return made.glances.empty() ? nullptr : made.glances[made.versions.of(board, target)];
  }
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
    Versions versions;
    std::vector<std::unique_ptr<Version>> each;
    std::vector<const formula::Glance*> glances;
  };

  Version& version(int site, const Frame& frame);
  Version& make_version(std::size_t site, const Frame& frame);

  const Program& program_;
  Chooser& chooser_;
  std::vector<Made> sites_;
  std::vector<double> key_;
  Distribution unkept_;
  std::size_t kept_ = 0;
};

}  // namespace battlecalc::battle
