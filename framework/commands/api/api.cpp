#include "framework/commands/api/api.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>

#include "framework/commands/api/brought.hpp"
#include "framework/commands/api/drawn.hpp"
#include "framework/commands/api/page_routes.hpp"
#include "framework/commands/api/progress.hpp"
#include "framework/commands/commands.hpp"
#include "framework/commands/core/output.hpp"
#include "framework/document/file_record.hpp"

namespace battlecalc::commands {
namespace {

constexpr FrontEnd api_front_end{.reads_files = false, .typed = false};
constexpr std::string_view progress_route = "progress";

const Command* command_at(std::string_view route) {
  const auto command = std::ranges::find(all_commands(), route, &Command::name);
  return command != all_commands().end() && api_front_end.offers(command->offered) ? &*command : nullptr;
}

const PageRoute* page_route_at(std::string_view route) {
  const auto found = std::ranges::find(page_routes(), route, &PageRoute::name);
  return found != page_routes().end() ? &*found : nullptr;
}

/// Takes out of a body one of the keys that go with any route.
Node take_key(Node& body, std::string_view key) {
  const auto found = std::ranges::find(body.children, key, &Node::key);
  if (found == body.children.end()) return {};
  Node taken = std::move(*found);
  body.children.erase(found);
  return taken;
}

Reply answer_command(const Command& declared, Node body, const Caller& caller) {
  const Command command = as_offered(declared, caller.front_end, caller.registry);
  const bool drawn = take_key(body, "drawn").text == "true";
  const Request request{command, std::move(body), caller};
  if (drawn && format_of(request).name != "json") throw BadInput("'drawn' goes only with the format json");
  if (drawn) return {.body = drawn_with_downloads(request.answer())};
  std::ostringstream out;
  respond(request, out);
  return {.content_type = std::string{format_of(request).media_type}, .body = std::move(out).str()};
}

Reply answer_page(const PageRoute& route, Node body, const Caller& caller, const Library& library) {
  const Command command =
      as_offered({.name = route.name, .groups = route.groups}, caller.front_end, caller.registry);
  return {.body = route.answer({command, std::move(body), caller}, library)};
}

}  // namespace

Api::Api(Library library, ApiOptions options)
    : library_(std::move(library)),
      options_(std::move(options)),
      progress_(std::make_shared<ProgressBoard>()) {}

std::string_view Api::method_of(std::string_view route) {
  if (const PageRoute* own = page_route_at(route)) return own->groups.empty() ? "GET" : "POST";
  return command_at(route) != nullptr || route == progress_route ? "POST" : "";
}

Reply Api::answer(std::string_view route, std::string_view body, const Sender& sender) const {
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  const auto out_of_time = [&] { return options_.work_time && Clock::now() - start >= *options_.work_time; };
  if (method_of(route).empty()) return not_found_reply();
  try {
    Node asked = parse_yaml(method_of(route) == "GET" ? "{}" : body, "request");
    const std::string ticket = take_key(asked, "ticket").text;
    if (route == progress_route) {
      const std::optional<double> share = progress_->share_of(ticket);
      return {.body = json_text(Json{{"share", share ? Json(*share) : Json()}})};
    }
    const ProgressBoard::Entry progress{*progress_, ticket};
    std::optional<BroughtFiles> brought;
    if (const Node files = take_key(asked, "files"); !files.is_null()) brought.emplace(bytes_of_files(files));

    const Caller caller{
        .registry = library_.registry(),
        .front_end = {.reads_files = options_.reads_files},
        .limits = options_.limits,
        .should_stop = [&] { return out_of_time() || (sender.has_left && sender.has_left()); },
        .on_progress = ticket.empty() ? sender.on_progress : [&](double share) { progress.tell(share); },
        .html = options_.html,
        .run_rows = sender.run_rows};
    if (const PageRoute* own = page_route_at(route))
      return answer_page(*own, std::move(asked), caller, library_);
    return answer_command(*command_at(route), std::move(asked), caller);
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
