#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "framework/document/node.hpp"

namespace battlecalc {

/// An element as it opens. Names have lost their namespace prefixes.
struct XmlTag {
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string_view>> attributes{};
  Location where{};

  /// Empty if there is none.
  std::string_view attribute(std::string_view key) const;
};

struct XmlEvents {
  std::function<void(const XmlTag&)> open;
  std::function<void(std::string_view)> text = [](std::string_view) {};  ///< May come in several pieces.
  std::function<void(std::string_view)> close = [](std::string_view) {};
};

/// Reads XML without keeping it. The file's declaration gives its encoding, unless `encoding` does.
void read_xml(std::string_view bytes, const std::string& file, const XmlEvents& events,
              const std::string& encoding = {});

/// An XML file's root element. An element is a map of its attributes and children, whose keys may repeat,
/// with any text of its own as `value`; one that holds only text is a scalar.
Node parse_xml(std::string_view bytes, const std::string& file, const std::string& encoding = {});

}  // namespace battlecalc
