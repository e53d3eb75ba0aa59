#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "framework/model/schedule.hpp"

namespace battlecalc {

/// Follows a schedule through a chain. Its place is a few numbers, the cursor, kept in the state.
class TurnTaking {
 public:
  using Cursor = std::array<double, 3>;

  /// The next step: either a turn, or chance deciding between several cursors.
  struct Next {
    std::int64_t ticks = 0;
    std::optional<Turn> turn{};
    Cursor cursor{};
    std::vector<Weighted<Cursor>> draw{};
  };

  /// Gives the schedule for the present state.
  using Ask = std::function<const Schedule&()>;

  virtual ~TurnTaking() = default;
  virtual Cursor start() const = 0;
  /// How many of a cursor's numbers are used. The rest stay 0, and are left out of the state.
  virtual std::size_t cursor_size() const = 0;
  virtual bool is_over(const Cursor& cursor) const = 0;
  virtual Next next(const Cursor& cursor, const Ask& schedule) = 0;
};

std::unique_ptr<TurnTaking> make_turn_taking(const Schedule& opening);

}  // namespace battlecalc
