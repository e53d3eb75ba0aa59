#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "framework/policy/slots.hpp"

namespace battlecalc {

/// What sets a trigger off.
enum class Event {
  fight_start,
  round_start,
  round_end,
  turn_start,
  turn_end,
  attacked,
  struck,
  missed,
  fall,
  tick,
  rest,
};

/// Something that a unit may do in place of its plain attack or, with an `event`, outside its turn.
/// Each member means what the key of its name does in the ruleset language. A condition holds if it is not 0.
struct Action {
  std::string name;
  std::optional<Event> event{};
  std::optional<Term> every{};
  std::optional<Term> when{};
  std::optional<Term> uses{};
  std::optional<Term> per_round{};
  std::optional<Term> cooldown{};
  std::optional<Term> strikes{};
  std::optional<Term> interval{};
  std::optional<Targets> target{};
  std::optional<HitSlot> hit{};
  std::optional<CritSlot> crit{};
  std::optional<DamageSlot> damage{};
  std::optional<Effects> effects{};
  std::string verb{};
};

}  // namespace battlecalc
