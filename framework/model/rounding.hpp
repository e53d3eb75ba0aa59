#pragma once

namespace battlecalc {

/// The share of its health within which fixed real-valued damage still fells a unit, so that three hits of
/// 1/3 kill 1 health.
inline constexpr double lethal_slack = 1e-9;

}  // namespace battlecalc
