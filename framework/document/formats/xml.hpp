#pragma once

#include <string>
#include <string_view>

#include "framework/document/node.hpp"

namespace battlecalc {

/// An XML file's root element. An element is a map of its attributes and children, whose keys may repeat,
/// with any text of its own as `value`; one that holds only text is a scalar. The file's declaration gives
/// its encoding, unless `encoding` names one other than UTF-8.
Node parse_xml(std::string_view bytes, const std::string& file, const std::string& encoding = "UTF-8");

}  // namespace battlecalc
