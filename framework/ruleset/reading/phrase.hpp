#pragma once

#include <string>
#include <vector>

#include "framework/formula/checking/binder.hpp"
#include "framework/formula/running/evaluator.hpp"

namespace battlecalc::reading {

/// An author's words with formulas among them: "{self} takes {hits} hits".
struct Phrase {
  struct Gap {
    formula::Formula formula;
    bool is_percentage;
  };

  Phrase(const Node& text, const formula::Need& need, formula::Compilation& compilation,
         const formula::Scope& scope = {});

  /// With `sides`, a unit goes by its side's name. Throws BadInput if a formula has no value.
  std::string fill(const formula::Frame& frame, const Metrics& metrics = {},
                   const PerSide<std::string>* sides = nullptr) const;

  std::vector<std::string> words;  ///< Before each gap, and after the last.
  std::vector<Gap> gaps;
};

}  // namespace battlecalc::reading
