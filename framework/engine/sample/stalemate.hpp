#pragma once

#include <cstdint>
#include <vector>

#include "framework/model/chain.hpp"
#include "framework/model/interner.hpp"

namespace battlecalc {

/// Tells, by bounded searches, which states a fight can only go round and round in.
class Stalemates {
 public:
  explicit Stalemates(Walker& walker) : walker_(walker) {}

  /// False too when the search cannot tell.
  bool contain(StateView state);
  /// Without a search: whether an earlier one has found it to be in a stalemate.
  bool are_known_to_contain(StateView state) const;

 private:
  enum class Verdict : std::uint8_t { unknown, no, yes };

  Verdict& verdict_on(StateView state);

  Walker& walker_;
  Interner states_;
  std::vector<Verdict> verdicts_;
};

}  // namespace battlecalc
