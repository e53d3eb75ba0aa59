#pragma once

#include <string>
#include <vector>

#include "framework/config/scenario/read_side.hpp"
#include "framework/config/scenario/stat_path.hpp"

namespace battlecalc {

/// One `--set PATH=VALUE`.
struct Override {
  std::string path;
  PathParts parts;
  Node value;
};

std::vector<Override> read_overrides(const std::vector<std::string>& texts, Problems& problems);

/// Puts `value` in place of the key of `map` that means the same one of `fields`, in any spelling.
void override_key(Node& map, Node value, std::span<const Field> fields = {});

/// Changes one unit of a side that was expanded, or the whole side. Throws BadInput.
void override_side(WrittenSide& side, const Override& change, SideReader& reader);

}  // namespace battlecalc
