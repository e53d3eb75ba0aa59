#pragma once

#include "battlecalc/model/chain.hpp"

namespace battlecalc {

/// Whether the fight can never end from this state. It is false when a bounded search cannot tell.
bool is_stalemate(Walker& walker, StateView state);

}  // namespace battlecalc
