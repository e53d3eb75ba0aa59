#pragma once

// The files that a request brings with it, in place of a disk.

#include <map>
#include <string>

#include "framework/document/node.hpp"
#include "framework/report/json.hpp"

namespace battlecalc::commands {

/// A request's `files`, each a text or `{base64: DIGITS}`, as bytes by name.
std::map<std::string, std::string> bytes_of_files(const Node& files);

/// What a file holds, in a form that can be edited: its `name` and `kind`, and its `text` or the cells of its
/// `sheets`. `ruleset`, `roster` and `file` are what it says of other files.
Json opened_json(const std::string& file, const std::string& encoding);

}  // namespace battlecalc::commands
