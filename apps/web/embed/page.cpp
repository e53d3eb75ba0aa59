#include "apps/web/embed/page.hpp"

#include "framework/commands/api/drawn.hpp"

namespace battlecalc {

namespace embedded {
#if BATTLECALC_WEB
std::string_view page_html();
std::string_view report_html();
#else
static std::string_view page_html() {
  return "<!doctype html><title>battlecalc</title><p>This build of battlecalc leaves out the web page "
         "(BATTLECALC_WEB=OFF). The JSON API under /api/ works as usual.";
}
static std::string_view report_html() { return {}; }
#endif
}  // namespace embedded

bool has_web_page() { return !embedded::report_html().empty(); }

std::string_view web_page() { return embedded::page_html(); }

namespace {

std::string html_report(std::string_view command, std::string_view json) {
  constexpr std::string_view slot = "@REPORT@";
  const std::string_view frame = embedded::report_html();
  const std::size_t at = frame.find(slot);

  std::string html{frame.substr(0, at)};
  html.append(R"({"command":")").append(command).append(R"(","data":)");
  // In JSON a `<` can only be inside a string, where this escape means the same and cannot end the script.
  for (const char letter : commands::drawn_json(json)) {
    if (letter == '<') {
      html += "\\u003c";
    } else {
      html += letter;
    }
  }
  return html.append("}").append(frame.substr(at + slot.size()));
}

}  // namespace

commands::HtmlMaker html_maker() { return has_web_page() ? html_report : commands::HtmlMaker{}; }

}  // namespace battlecalc
