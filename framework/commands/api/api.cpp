#include "framework/commands/api/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "framework/commands/api/page_routes.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/output.hpp"

namespace battlecalc::commands {
namespace {

constexpr FrontEnd api_front_end{.reads_files = false, .typed = false};

const Command* command_at(std::string_view route) {
  const auto command = std::ranges::find(all_commands(), route, &Command::name);
  return command != all_commands().end() && api_front_end.offers(command->offered) ? &*command : nullptr;
}

const PageRoute* page_route_at(std::string_view route) {
  const auto found = std::ranges::find(page_routes(), route, &PageRoute::name);
  return found != page_routes().end() ? &*found : nullptr;
}

Reply answer_command(const Command& declared, std::string_view body, const Caller& caller) {
  const Command command = as_offered(declared, caller.front_end, caller.registry);
  const Request request{command, parse_yaml(body, "request"), caller};
  std::ostringstream out;
  respond(request, out);
  return {.content_type = std::string{format_of(request).media_type}, .body = std::move(out).str()};
}

Reply answer_page(const PageRoute& route, std::string_view body, const Caller& caller,
                  const Library& library) {
  const Command command =
      as_offered({.name = route.name, .groups = route.groups}, caller.front_end, caller.registry);
  const Request request{command, parse_yaml(route.groups.empty() ? "{}" : body, "request"), caller};
  return {.body = route.answer(request, library)};
}

}  // namespace

Api::Api(Library library, ApiOptions options) : library_(std::move(library)), options_(std::move(options)) {}

std::string_view Api::method_of(std::string_view route) {
  if (const PageRoute* own = page_route_at(route)) return own->groups.empty() ? "GET" : "POST";
  return command_at(route) != nullptr ? "POST" : "";
}

Reply Api::answer(std::string_view route, std::string_view body, const Sender& sender) const {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const auto out_of_time = [&] { return options_.work_time && Clock::now() - start >= *options_.work_time; };
  const Caller caller{.registry = library_.registry(),
                      .front_end = {.reads_files = options_.reads_files},
                      .limits = options_.limits,
                      .should_stop = [&] { return out_of_time() || (sender.has_left && sender.has_left()); },
                      .on_progress = sender.on_progress,
                      .html = options_.html,
                      .run_rows = sender.run_rows};
  try {
    if (const PageRoute* own = page_route_at(route)) return answer_page(*own, body, caller, library_);
    if (const Command* command = command_at(route)) return answer_command(*command, body, caller);
    return not_found_reply();
  } catch (const Refusal& refusal) {
    return error_reply(422, refusal);
  } catch (const BadInput& mistake) {
    return error_reply(400, mistake);
  } catch (const Interrupted&) {
    if (!out_of_time()) return error_reply(422, "the request was called off");
    return error_reply(422, fmt::format("this needs more than the {} seconds that a request may take; "
                                        "ask for less, or use the command line",
                                        std::chrono::duration<double>{*options_.work_time}.count()));
  }
}

}  // namespace battlecalc::commands
