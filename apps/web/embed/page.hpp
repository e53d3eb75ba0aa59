#pragma once

#include <string>
#include <string_view>

namespace battlecalc {

/// False in a build with BATTLECALC_WEB=OFF, which has no HTML reports either.
bool has_web_page();

/// The interactive page, as one HTML document. In a build without it, a page that says so.
std::string_view web_page();

/// Throws Refusal if this build has no HTML reports.
void require_html();

/// One self-contained HTML file that draws `json`, which is what `command` prints with `--format json`.
std::string html_report(std::string_view command, std::string_view json);

}  // namespace battlecalc
