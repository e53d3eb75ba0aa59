#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "framework/document/errors.hpp"

namespace battlecalc {

/// The offset of the quote that closes the one at `start`, or `npos`.
std::size_t closing_quote(std::string_view text, std::size_t start);

BadInput unclosed_quote(const Location& where);
BadInput slash_comment(const Location& where);

/// The likely cause of a syntax error at `offset`. yaml-cpp's own `message` names only the symptom.
BadInput explain_yaml_error(std::string_view text, std::size_t offset, const std::string& message,
                            const std::string& file);

}  // namespace battlecalc
