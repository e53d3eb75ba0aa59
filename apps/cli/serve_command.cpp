#include <fmt/format.h>

#include <algorithm>
#include <system_error>

#include "apps/cli/own_commands.hpp"
#include "apps/server/http_server.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/commands/core/inputs.hpp"
#include "framework/commands/core/options.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/config/check.hpp"
#include "framework/config/game_folder.hpp"

namespace battlecalc::cli {
namespace {

/// Adds the ruleset that `reference` gives, unless it is only the name of one on offer. Returns its name.
std::string offer_ruleset(commands::Library& library, const Node& reference, const FileAccess& files) {
  const Registry& registry = library.registry();
  const auto ruleset = find_ruleset(reference, {registry, files});
  const std::string& name = ruleset->schema.name;
  if (!registry.contains(name)) {
    library.add_ruleset(*ruleset,
                        reference.is_map() ? "" : text_of_game(files.resolve(reference), files.encoding));
  }
  return name;
}

commands::Library library_of(const commands::Request& request) {
  commands::Library library{request.caller().registry};
  const std::string encoding = request.text("encoding");
  std::vector<RosterSource> rosters;
  for (const std::string& file : request.texts("files")) {
    const FileKind kind = kind_of_file(file, encoding);
    if (kind == FileKind::scenario) {
      throw BadInput("this is a scenario; serve takes rulesets and rosters, and the page opens scenarios",
                     {file});
    }
    if (kind == FileKind::roster) {
      rosters.push_back(load_roster_source(file, encoding));
      continue;
    }
    const bool is_whole_game = is_folder(file);
    const Node game = is_whole_game ? scalar_node("ruleset", file + "/")
                                    : parse_yaml(read_text(file, encoding), file_label(file));
    const Sources beside{library.registry(), FileAccess::beside(is_whole_game ? "-" : file, encoding)};
    library.add_ruleset(*find_ruleset(game, beside), text_of_game(file, encoding));
  }

  std::string asked;
  if (const Node* name = request.node("ruleset")) {
    asked = offer_ruleset(library, *name, sources_of(request).files);
    library.open_on(asked);
  }
  for (const RosterSource& roster : rosters) {
    const std::string game =
        roster.ruleset.is_null() ? asked : offer_ruleset(library, roster.ruleset, roster.ruleset_files);
    for (const std::string& note : library.add_roster(roster, game)) request.note(note);
  }
  return library;
}

server::HttpServer listen_at(const commands::Api& api, const server::Address& address,
                             const server::TransferLimits& limits) {
  try {
    return {api, address, limits};
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::address_in_use) throw;
    throw std::runtime_error(
        fmt::format("port {} is already in use; choose another with --port, or any free one with --port 0",
                    address.port));
  }
}

commands::Answer answer_serve(const commands::Request& request) {
  const server::Address address{.host = request.text("host"),
                                .port = static_cast<int>(request.whole("port", 0, 65535)),
                                .names = request.texts("allow_host")};
  if (address.host.empty()) throw BadInput("'--host' needs an address, as in 127.0.0.1");
  std::vector<std::string> warnings;
  if (!has_web_page())
    warnings.emplace_back("this build leaves out the web page (BATTLECALC_WEB=OFF), so only the API works");
  if (!server::is_loopback(address.host))
    warnings.emplace_back("anyone who can reach this machine can use this server");

  // One who keeps a server to their own machine may wait as long as they like, and open large files.
  commands::ApiOptions options = server::served_options();
  server::TransferLimits limits;
  if (server::is_loopback(address.host) && address.names.empty()) {
    options.work_time.reset();
    limits.body_bytes = server::own_body_bytes;
  }

  return [=, api = commands::Api{library_of(request), options}](const commands::Output& output) {
    server::HttpServer http = listen_at(api, address, limits);
    output.warn(warnings);
    output.out << "Serving battlecalc at " << http.url() << " (Ctrl-C stops it)\n" << std::flush;
    http.run();
  };
}

}  // namespace

commands::Command serve_command() {
  using commands::Takes;
  const server::Address usual;
  return {
      .name = "serve",
      .operands = {{.name = "files", .takes = Takes::path, .value = "[FILE...]", .repeats = true},
                   commands::Operands::any},
      .summary = "Serve the web page and its JSON API",
      .description =
          "Each FILE is a ruleset, a game's folder or a roster of your own, which the page then offers.",
      .groups =
          {{"Options",
            {{"port", Takes::whole, "PORT", "The port, or 0 for any free one", std::to_string(usual.port)},
             {"host", Takes::text, "ADDRESS", "Where to listen, if not on this machine alone", usual.host},
             {.name = "allow_host",
              .takes = Takes::text,
              .value = "NAME",
              .help = "Another name by which browsers may reach the server",
              .repeats = true},
             {"ruleset", Takes::document, "RULESET",
              "The game that the page opens on, and that the rosters are for"},
             commands::encoding_option()}}},
      .answer = answer_serve};
}

}  // namespace battlecalc::cli
