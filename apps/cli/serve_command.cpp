#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "apps/cli/commands.hpp"
#include "apps/cli/invocation.hpp"
#include "apps/cli/options.hpp"
#include "apps/server/http_server.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/config/check.hpp"

namespace battlecalc::cli {
namespace {

/// Adds the ruleset that `reference` gives, unless it is only the name of one on offer. Returns its name.
std::string offer_ruleset(server::Library& library, const Node& reference, const FileAccess& files) {
  const Registry& registry = library.registry();
  const auto ruleset = find_ruleset(reference, {registry, files});
  const std::string& name = ruleset->schema.name;
  if (!registry.contains(name)) {
    library.add_ruleset(*ruleset,
                        reference.is_map() ? "" : read_text(files.resolve(reference), files.encoding));
  }
  return name;
}

server::Library library_of(Invocation& call) {
  server::Library library{call.registry()};
  const std::string encoding = call.encoding();
  std::vector<RosterSource> rosters;
  for (const std::string& file : call.arguments().operands()) {
    const FileKind kind = kind_of_file(file, encoding);
    if (kind == FileKind::scenario) {
      throw BadInput("this is a scenario; serve takes rulesets and rosters, and the page opens scenarios",
                     {file});
    }
    if (kind == FileKind::roster) {
      rosters.push_back(load_roster_source(file, encoding));
      continue;
    }
    const std::string text = read_text(file, encoding);
    const Sources beside{library.registry(), FileAccess::beside(file, encoding)};
    library.add_ruleset(*find_ruleset(parse_yaml(text, file_label(file)), beside), text);
  }

  std::string asked;
  if (const auto name = call.arguments().text("ruleset")) {
    asked = offer_ruleset(library, scalar_node("ruleset", *name), call.sources().files);
    library.open_on(asked);
  }
  for (const RosterSource& roster : rosters) {
    const std::string game =
        roster.ruleset.is_null() ? asked : offer_ruleset(library, roster.ruleset, roster.ruleset_files);
    for (const std::string& note : library.add_roster(roster, game)) call.note(note);
  }
  return library;
}

server::HttpServer listen_at(const server::Api& api, const server::Address& address) {
  try {
    return {api, address};
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::address_in_use) throw;
    throw std::runtime_error(
        fmt::format("port {} is already in use; choose another with --port, or any free one with --port 0",
                    address.port));
  }
}

void run_serve(Invocation& call) {
  const Arguments& arguments = call.arguments();
  server::Address address{.names = arguments.values("allow-host")};
  address.host = arguments.text("host").value_or(address.host);
  address.port = static_cast<int>(arguments.whole("port", 0, 65535).value_or(address.port));
  if (address.host.empty()) throw BadInput("'--host' needs an address, as in 127.0.0.1");

  const server::Api api{library_of(call)};
  server::HttpServer http = listen_at(api, address);
  if (!has_web_page())
    call.warn("this build leaves out the web page (BATTLECALC_WEB=OFF), so only the API works");
  if (!server::is_loopback(address.host)) call.warn("anyone who can reach this machine can use this server");
  call.out() << "Serving battlecalc at " << http.url() << " (Ctrl-C stops it)\n" << std::flush;
  http.run();
}

}  // namespace

Command serve_command() {
  const server::Address usual;
  return {
      .name = "serve",
      .operands = {"[FILE...]", 0, Operands::any},
      .summary = "Serve the web page and its JSON API",
      .description = "Each FILE is a ruleset or a roster of your own, which the page then offers.",
      .groups = {{"Options",
                  {{"port", "PORT", fmt::format("The port, or 0 for any free one (default: {})", usual.port)},
                   {"host", "ADDRESS",
                    fmt::format("Where to listen (default: {}, this machine alone)", usual.host)},
                   {.name = "allow-host",
                    .value = "NAME",
                    .help = "Another name by which browsers may reach the server",
                    .repeats = true},
                   {"ruleset", "RULESET", "The game that the page opens on, and that the rosters are for"},
                   encoding_option()}}},
      .examples = {{"Every built-in game, in a browser", "battlecalc serve"},
                   {"Your own game and its units", "battlecalc serve my-game.yaml my-units.csv"},
                   {"For a phone on the same network", "battlecalc serve --host 0.0.0.0"}},
      .run = run_serve};
}

}  // namespace battlecalc::cli
