#include "apps/server/call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "apps/server/keys.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/config/roster/rosters.hpp"
#include "framework/formula/compile.hpp"

namespace battlecalc::server {
namespace {

struct ReplyFormat {
  const char* name;
  Format format;
  const char* content_type;
};

constexpr std::array reply_formats{
    ReplyFormat{"json", Format::json, "application/json"},
    ReplyFormat{"text", Format::text, "text/plain; charset=utf-8"},
    ReplyFormat{"csv", Format::csv, "text/csv; charset=utf-8"},
    ReplyFormat{"markdown", Format::markdown, "text/markdown; charset=utf-8"},
    ReplyFormat{"html", Format::json, "text/html; charset=utf-8"},
};

const ReplyFormat& format_asked(const Node& body) {
  Field field{.name = "format", .type = Type::choice, .default_value = "json"};
  for (const ReplyFormat& format : reply_formats) field.names.emplace_back(format.name);
  const std::string name = value_at(body, field).text;
  return *std::ranges::find(reply_formats, name, &ReplyFormat::name);
}

}  // namespace

Call::Call(std::string_view body, std::span<const std::string> keys, const Library& library,
           const Limits& limits, std::function<bool()> should_stop)
    : body_(parse_yaml(body, "request")),
      library_(library),
      limits_(limits),
      should_stop_(std::move(should_stop)) {
  check_keys(body_, keys);
  const ReplyFormat& format = format_asked(body_);
  style_.format = format.format;
  content_type_ = format.content_type;
  html_ = format.name == std::string_view{"html"};
  if (html_) require_html();

  if (const std::string text = text_at(body_, "ruleset_text"); !text.empty()) {
    own_ruleset_ = std::make_shared<const Ruleset>(compile_ruleset(text, "ruleset", library.registry()));
  }
  if (const std::string text = text_at(body_, "roster_text"); !text.empty()) {
    const std::string name = text_at(body_, "roster_name");
    own_rosters_.push_back(parse_roster_source(text, name.empty() ? "roster.csv" : name));
  }
}

std::shared_ptr<const Ruleset> Call::ruleset(const Node& reference) const {
  return find_ruleset(reference, {library_.registry()});
}

std::optional<Roster> Call::own_roster(const Ruleset& ruleset) const {
  if (own_rosters_.empty()) return std::nullopt;
  std::vector<std::string> notes;
  return make_roster(own_rosters_.front(), ruleset, notes);
}

LoadedFight Call::load(const Node& holder, PerSide<bool> open) const {
  const Node* scenario = holder.find("scenario");
  if (scenario == nullptr) throw BadInput("the key 'scenario' is missing", holder.where);

  FightRequest request{
      .document = scenario->is_scalar() ? parse_yaml_keeping_repeats(scenario->text, "scenario") : *scenario,
      .ruleset = own_ruleset_,
      .rosters = own_rosters_,
      .overrides = texts_at(holder, "set"),
      .open = open};
  LoadedFight loaded = read_fight(request, {library_.registry()});
  loaded.fight.settings = bounded(std::move(loaded.fight.settings));
  return loaded;
}

Settings Call::bounded(Settings settings) const {
  if (settings.trials > limits_.trials) {
    throw Refusal(
        {{.message = fmt::format("a request may sample {} fights at most; the command line takes more",
                                 limits_.trials),
          .path = "simulation.trials"}});
  }
  settings.threads = 0;
  settings.effort = limits_.effort;
  settings.should_stop = should_stop_;
  return settings;
}

Reply Call::reply(std::string_view command) && {
  return {.content_type = content_type_,
          .body = html_ ? html_report(command, out_.view()) : std::move(out_).str()};
}

}  // namespace battlecalc::server
