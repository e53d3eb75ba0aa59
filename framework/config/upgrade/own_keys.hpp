#pragma once

#include <concepts>
#include <span>
#include <string>
#include <vector>

#include "framework/model/file_version.hpp"

namespace battlecalc::upgrade {

/// Whether an alias outside `entry` refers to an anchor in it.
bool holds_used_anchor(const Node& document, const Node& entry);

/// A key that the first format lacked could hold a user's anchors, and may mean something today. This takes
/// out each such key that `error` blames, and says whether there was one.
bool take_out_own_keys(Node& document, const BadInput& error, std::span<const std::string> first_keys);

/// If `error` offers the old reading of `document`, throws it without that offer.
void throw_without_old_reading(const BadInput& error, const Node& document);

/// Reads a document as it stands or, failing that, as an old one. If neither will do, the mistakes are
/// those of the first reading.
template <std::invocable<const Node&> Read>
auto read_with_own_keys(const Node& document, FileVersion version, std::span<const std::string> first_keys,
                        const Read& read) {
  try {
    return read(document);
  } catch (const BadInput& error) {
    Node rest = document;
    for (BadInput last = error;
         version != newest_file_version && take_out_own_keys(rest, last, first_keys);) {
      try {
        return read(rest);
      } catch (const BadInput& next) {
        last = next;
      }
    }
    // The offer is for a file that has not stated its version.
    if (version || document.where.file.empty()) throw_without_old_reading(error, document);
    throw;
  }
}

}  // namespace battlecalc::upgrade
