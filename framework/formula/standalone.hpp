#pragma once

#include <memory>
#include <vector>

#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

namespace formula {
struct Formula;
}

/// A formula outside any ruleset, over named numbers, flags and texts. It does not roll.
class StandaloneFormula {
 public:
  /// A name may have dots, as in `skills.attack`. Throws BadInput that points at each mistake in `text`.
  StandaloneFormula(const Node& text, std::vector<Field> names);

  /// `real`, `flag` or `text`.
  Type type() const;
  /// Its value, where `values` has those of the names that it comes to. Throws BadInput if it has none.
  Value operator()(const Stats& values) const;

 private:
  std::shared_ptr<const formula::Formula> formula_;
};

}  // namespace battlecalc
