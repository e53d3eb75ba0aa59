#pragma once

#include <string_view>

#include "framework/commands/core/caller.hpp"

namespace battlecalc {

/// False in a build with BATTLECALC_WEB=OFF, which has no HTML reports either.
bool has_web_page();

/// The interactive page, as one HTML document. In a build without it, a page that says so.
std::string_view web_page();

/// Makes one self-contained HTML file that draws what a command prints as JSON. Empty without the page.
commands::HtmlMaker html_maker();

}  // namespace battlecalc
