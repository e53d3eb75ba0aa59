#pragma once

#include <span>
#include <string>
#include <vector>

#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc::server {

// Each reads one key of a map, which may lack it, and throws BadInput for a value of the wrong kind.
std::string text_at(const Node& map, const std::string& key);
std::vector<std::string> texts_at(const Node& map, const std::string& key);
std::span<const Node> items_at(const Node& map, const std::string& key);
Value value_at(const Node& map, const Field& field);
bool flag_at(const Node& map, const std::string& key);

/// Throws BadInput unless `map` is one, and has only these keys.
void check_keys(const Node& map, std::span<const std::string> keys);

}  // namespace battlecalc::server
