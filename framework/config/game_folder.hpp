#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>

#include "framework/ruleset/ruleset.hpp"

namespace battlecalc {

/// Whether `path` is a folder `NAME` that holds a `NAME.yaml`.
bool is_game_folder(const std::filesystem::path& path);

/// The ruleset's file that `path` means: itself, or `NAME/NAME.yaml` for a folder. Throws BadInput.
std::filesystem::path main_file_of(const std::filesystem::path& path);

/// `game`, with its folder's `units.csv` as its ready-made units, if there is one.
std::shared_ptr<const Ruleset> with_folder_units(Ruleset game, const std::filesystem::path& folder,
                                                 const std::string& encoding);

/// Takes out of `files` those that another of them includes, which are no rulesets by themselves.
void leave_out_included(std::set<std::filesystem::path>& files, const std::string& encoding);

/// The text of the ruleset at `path`, carrying the other files that it names.
std::string text_of_game(const std::filesystem::path& path, const std::string& encoding);

}  // namespace battlecalc
