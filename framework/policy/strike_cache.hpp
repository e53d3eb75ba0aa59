#pragma once

#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "framework/policy/situation.hpp"

namespace battlecalc {

/// What blows do to each side. Those of one instant are summed, so that their order does not matter.
struct Changes {
  PerSide<double> health{};
  PerSide<double> damage{};
};

/// A strike as a flat list of what may happen.
struct Options {
  struct Option {
    Blow blow;
    Aftermath aftermath;
    Changes changes;
  };

  std::vector<double> chances;
  std::vector<Option> options;
};

/// Recent values of a term that reads just one number of the state, as most do.
class TermMemo {
 public:
  const double* find(StateView state) const;
  void keep(std::size_t word, StateView state, double value);

 private:
  struct Entry {
    double read = NAN;
    double value = 0;
  };

  static std::size_t place_of(double read);

  std::size_t word_ = 0;
  std::vector<Entry> entries_;
};

/// One side's strikes, each composed once for all the states that agree on what it depends on.
class StrikeCache {
 public:
  StrikeCache(const DuelSlots& duel, const Scenario& scenario, Side side)
      : duel_(duel), scenario_(scenario), side_(side) {}

  /// Good until the next call.
  const Options& in(StateView state, Step& step);

 private:
  const Options& compose(StateView state, Step& step, bool keyed);
  /// False when the state cannot be keyed.
  bool make_key(StateView state);
  double work_out_term(std::size_t index, StateView state);
  std::size_t word_of(Side side, std::uint64_t reads) const;

  const DuelSlots& duel_;
  const Scenario& scenario_;
  Side side_;
  PerSide<std::uint64_t> reads_{};  ///< All that any of its strikes has read.
  std::vector<TermMemo> memos_ = std::vector<TermMemo>(duel_.situation ? duel_.situation->size() : 0);
  std::vector<double> key_ = std::vector<double>(memos_.size());
  std::unordered_map<std::vector<double>, Options, boost::hash<std::vector<double>>> known_;
  std::size_t options_kept_ = 0;
  std::vector<double> last_key_;
  const Options* last_ = nullptr;
  Options drawn_;
};

}  // namespace battlecalc
