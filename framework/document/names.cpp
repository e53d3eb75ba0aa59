#include "framework/document/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <vector>

#include "framework/document/text.hpp"

namespace battlecalc {
namespace {

/// Unicode's NFKC_Casefold, under which an accent is the same however it was typed.
std::string fold_unicode(std::string_view name) {
  constexpr auto options = static_cast<utf8proc_option_t>(
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                 static_cast<utf8proc_ssize_t>(name.size()), &bytes, options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return std::string(name);
  return std::string(trim({reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)}));
}

/// A part of the name, or its first letter and some of the rest, as `atk` is of `attack`.
bool is_short_for(std::string_view typed, std::string_view name) {
  if (typed.size() < 3) return false;
  if (name.find(typed) != std::string_view::npos) return true;
  std::size_t matched = 0;
  for (const char letter : name)
    matched += static_cast<std::size_t>(matched < typed.size() && letter == typed[matched]);
  return matched == typed.size() && name.front() == typed.front() && name.size() <= 2 * typed.size();
}

}  // namespace

std::string fold_name(std::string_view name) {
  // Normalising is quadratic in a run of accents, and no real name is this long.
  constexpr std::size_t longest_normalised = 1000;
  const bool ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
  std::string folded =
      ascii || name.size() > longest_normalised ? std::string(trim(name)) : fold_unicode(name);
  for (char& letter : folded) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter == ' ' || letter == '-') letter = '_';
  }
  return folded;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> last = row;
  std::vector<std::size_t> before_last = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
      if (swapped) row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

std::string did_you_mean(std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t longest_compared = 64;
  const std::string typed = fold_name(name);
  if (typed.empty() || typed.size() > longest_compared) return "";

  const std::size_t tolerated = std::clamp<std::size_t>((typed.size() + 1) / 3, 1, 3);
  std::size_t least = tolerated + 1;
  const std::string* nearest = nullptr;
  for (const std::string& candidate : known) {
    const std::string folded = fold_name(candidate);
    if (folded.size() > longest_compared) continue;
    std::size_t distance = edit_distance(typed, folded);
    if (is_short_for(typed, folded)) distance = std::min(distance, tolerated);
    if (distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  return nearest ? "; did you mean " + in_quotes(*nearest) + "?" : "";
}

}  // namespace battlecalc
