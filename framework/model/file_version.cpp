#include "framework/model/file_version.hpp"

#include <fmt/format.h>

#include "framework/model/read_value.hpp"

namespace battlecalc {

FileVersion version_of(const Node& document) {
  const Node* version = document.find("version");
  if (version == nullptr) return std::nullopt;
  const std::optional<double> number = parse_number(version->text);
  if (number > newest_file_version) {
    throw Refusal(
        fmt::format("this file is of version {}, newer than the version {} that this battlecalc reads; "
                    "upgrade battlecalc",
                    *number, newest_file_version),
        version->where);
  }
  if (number != 1 && number != newest_file_version)
    throw BadInput(fmt::format("'version' must be 1 or {}, or left out", newest_file_version),
                   version->where);
  return static_cast<int>(*number);
}

}  // namespace battlecalc
