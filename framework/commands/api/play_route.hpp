#pragma once

#include "framework/commands/api/page_routes.hpp"

namespace battlecalc::commands {

/// `play`: a fight as far as the options and rolls that have been taken, and what can come next.
PageRoute play_route();

}  // namespace battlecalc::commands
