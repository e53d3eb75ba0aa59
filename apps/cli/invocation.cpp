#include "apps/cli/invocation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <utility>

#include "apps/cli/output.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/web/embed/page.hpp"
#include "framework/config/scenario/read_setting.hpp"

namespace battlecalc::cli {
namespace {

Format format_named(const std::string& name) {
  if (name == "json" || name == "html") return Format::json;
  if (name == "csv") return Format::csv;
  return name == "markdown" ? Format::markdown : Format::text;
}

}  // namespace

Invocation::Invocation(std::string command, Arguments arguments, const Registry& registry)
    : command_(std::move(command)),
      arguments_(std::move(arguments)),
      registry_(registry),
      progress_(std::make_unique<ProgressBar>()) {
  const std::string format = arguments_.text("format").value_or("text");
  if (format == "html") {
    require_html();
    page_data_.emplace();
  }
  const std::string path = arguments_.text("output").value_or("-");
  if (path != "-") ban_.emplace(path);
  const auto make_way = [this] { progress_->clear(); };
  output_ = std::make_unique<Output>(path, isatty(STDOUT_FILENO) != 0 ? make_way : std::function<void()>{});
  style_ = {.format = format_named(format), .colour = format == "text" && output_->takes_colour()};
}

Invocation::~Invocation() = default;

std::string Invocation::encoding() const { return arguments_.text("encoding").value_or("UTF-8"); }

Sources Invocation::sources(const std::string& file) const {
  return {.registry = registry_, .files = FileAccess::beside(file, encoding())};
}

FightRequest Invocation::request(const std::string& file) const {
  FightRequest request{.overrides = arguments_.values("set")};
  if (!file.empty()) request.document = load_document(file, encoding());
  if (const auto name = arguments_.text("ruleset")) request.ruleset = ruleset(*name);
  for (const std::string& path : arguments_.values("roster")) {
    request.rosters.push_back(load_roster_source(path, encoding()));
  }
  for (const Side side : both_sides)
    request.sides[side] = arguments_.text(std::string{name_of(side)}).value_or("");
  return request;
}

LoadedFight Invocation::load(const FightRequest& request, const std::string& file) {
  LoadedFight loaded = read_fight(request, sources(file));
  loaded.fight.settings = settings(std::move(loaded.fight.settings));
  for (const std::string& text : loaded.fight.notes) note(text);
  return loaded;
}

Fight Invocation::fight(const std::string& file) { return load(request(file), file).fight; }

Fight Invocation::fight() {
  if (!arguments_.operands().empty()) return fight(arguments_.operands().front());
  if (arguments_.has("ruleset") || arguments_.has("roster") || arguments_.has("set")) return fight("");
  throw BadInput(
      fmt::format("{0} needs a SCENARIO, or --ruleset with --attacker and --defender; "
                  "see 'battlecalc {0} --help'",
                  command_));
}

std::shared_ptr<const Ruleset> Invocation::ruleset(const std::string& name_or_file) const {
  return find_ruleset(name_or_file, sources());
}

Settings Invocation::settings(Settings base) {
  if (arguments_.has("trials") && arguments_.has("target-error")) {
    throw BadInput("'--trials' and '--target-error' each say how long to sample; give one of them");
  }
  Node given{.kind = Node::Kind::map};
  for (const char* option : {"method", "trials", "target-error", "seed", "threads"}) {
    if (const auto text = arguments_.text(option)) given.children.push_back(scalar_node(option, *text));
  }
  Problems problems;
  apply_settings(base, given, "", problems);
  problems.throw_if_any();
  base.on_progress = [this](double share) { progress_->show(share); };
  return base;
}

std::ostream& Invocation::out() { return page_data_ ? *page_data_ : output_->stream(); }

void Invocation::note(std::string_view text) { say("note", Ink::accent, text); }

void Invocation::warn(std::string_view text) { say("warning", Ink::warning, text); }

void Invocation::say(std::string_view label, Ink ink, std::string_view text) {
  if (!said_.emplace(text).second) return;
  progress_->clear();
  print_message(label, ink, text);
}

void Invocation::finish() {
  progress_->clear();
  if (page_data_) output_->stream() << html_report(command_, page_data_->view());
  output_->finish();
}

}  // namespace battlecalc::cli
