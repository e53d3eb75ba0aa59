#pragma once

#include <span>
#include <string>
#include <string_view>

#include "framework/document/node.hpp"
#include "framework/document/problems.hpp"
#include "framework/model/schema.hpp"
#include "framework/model/settings.hpp"

namespace battlecalc {

/// The keys of `simulation:`: method, trials, seed, threads and target_error.
std::span<const Field> setting_fields();

/// Sets one of them from a file's or an option's text. Throws BadInput, with no location.
void read_setting(Settings& settings, std::string_view name, std::string_view text);

/// Lays a map of them, from a file or from options, over `settings`. A mistake's path starts with `prefix`.
void apply_settings(Settings& settings, const Node& map, const std::string& prefix, Problems& problems);

}  // namespace battlecalc
