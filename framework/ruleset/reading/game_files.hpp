#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "framework/document/file.hpp"
#include "framework/document/node.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc {

struct GameFile {
  std::string label;  ///< What messages call it.
  std::string text;
};

/// Gives the file at a path from the folder of a game's main file. It throws BadInput when there is none.
using ReadGameFile = std::function<GameFile(const Node& path)>;

/// Reads from the disk, if `files` lets any be named.
ReadGameFile files_on_disk(FileAccess files = {});

/// A ruleset's document made whole: what it includes is laid under it, each look-up table's file has become
/// its rows, and each record's `file` holds that file's text as its only child. A file that the document
/// carries under `files` goes before any that `read` would find. A whole document is left as it is.
Node with_files_read(Node document, const ReadGameFile& read);

/// A ruleset's text with the files that it names added under `files`, so that it can stand alone.
std::string with_files_carried(std::string_view text, const ReadGameFile& read);

/// The `Registry::Cover` of a ruleset's text, if it has an `include` or `records` at the start of a line.
std::optional<Schema> cover_of_ruleset(std::string_view text);

}  // namespace battlecalc
