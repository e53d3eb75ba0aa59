#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "framework/formula/checking/program.hpp"
#include "framework/policy/compiled.hpp"

namespace battlecalc::formula {

/// The parts of a blow, in one program. A part that is left out does nothing.
struct BlowFormulas {
  std::shared_ptr<const Program> program{};
  std::optional<ExprId> crit{};
  std::optional<ExprId> hit{};
  std::optional<ExprId> damage{};
  /// A tuple: the change to the striker's health, to the target's, and the new value of each of `statuses`.
  std::optional<ExprId> effects{};
  std::vector<Aftermath::Status> statuses{};
};

/// Each is null if the code would be too long.
std::unique_ptr<detail::Code> compile_term(const Formula& formula, const detail::Binding& binding);
std::unique_ptr<detail::BlowCode> compile_blow(const BlowFormulas& parts, const detail::Binding& binding);

}  // namespace battlecalc::formula
