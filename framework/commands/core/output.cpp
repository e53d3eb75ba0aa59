#include "framework/commands/core/output.hpp"

#include <algorithm>
#include <sstream>

#include "framework/config/keys.hpp"
#include "framework/document/text.hpp"
#include "framework/report/figure_view.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/shaded_grid.hpp"

namespace battlecalc::commands {
namespace {

class NoteTeller : public RowSink {
 public:
  explicit NoteTeller(const Output& output)
      : output_(output), writer_(make_figure_writer(output.out, output.style)) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    writer_->begin(title, columns);
  }
  void add(const Row& row) override { writer_->add(row); }
  void end(const std::vector<std::string>& notes) override {
    writer_->end(notes);
    output_.notes_beside(notes);
  }

 private:
  const Output& output_;
  std::unique_ptr<RowSink> writer_;
};

const OutputFormat& format_named(std::string_view name) {
  return *std::ranges::find(output_formats, name, &OutputFormat::name);
}

void require_maker(const OutputFormat& format, const Caller& caller) {
  if (format.name != "html" || caller.html) return;
  throw Refusal(
      "this build leaves out the web page and HTML reports; "
      "choose another format, or build with -DBATTLECALC_WEB=ON");
}

}  // namespace

void Output::note(std::string_view text) const {
  out.flush();
  if (listener) listener(Remark::note, text);
}

void Output::warn(std::span<const std::string> warnings) const {
  out.flush();
  if (!listener) return;
  for (const std::string& warning : warnings) listener(Remark::warning, warning);
}

void Output::notes_beside(std::span<const std::string> notes) const {
  if (style.format != Format::csv) return;
  for (const std::string& text : notes) {
    if (text.starts_with(warning_mark)) {
      warn(std::array{text.substr(warning_mark.size())});
    } else {
      note(text);
    }
  }
}

void Output::stream_figures(const std::function<void(RowSink&)>& produce) const {
  NoteTeller sink{*this};
  produce(sink);
}

void Output::draw_grids(const Table& table, std::int64_t width, bool each_metric) const {
  const std::size_t count = each_metric ? FigureColumns{table.columns}.metrics : 1;
  std::vector<std::string> grids;
  for (std::size_t metric = 0; metric < count; ++metric) {
    grids.push_back(shaded_grid(table, static_cast<std::size_t>(width), metric, style));
  }
  out << heading_block(table.title, style) << join_blocks(grids);
}

std::vector<std::string> formats_of(const Command& command) {
  for (const OptionGroup& group : command.groups) {
    const auto option = std::ranges::find(group.options, format_option, &Option::name);
    if (option != group.options.end()) return option->choices;
  }
  return {};
}

const OutputFormat& find_format(const Command& command, const std::string& name) {
  std::vector<std::string> formats = formats_of(command);
  if (formats.empty()) formats = {"text"};
  if (std::ranges::count(formats, name) > 0) return format_named(name);
  throw BadInput(command.name + " has no format " + in_quotes(name) + suggest(name, formats));
}

const OutputFormat& format_of(const Request& request) {
  if (request.has(format_option)) return format_named(request.text(format_option));
  const bool for_a_program = !request.caller().front_end.typed && !formats_of(request.command()).empty();
  return format_named(for_a_program ? "json" : "text");
}

void write_answer(const Answer& answer, const Command& command, const OutputFormat& format,
                  const Caller& caller, std::ostream& out, bool colour) {
  require_maker(format, caller);
  const Style style{.format = format.written_as,
                    .colour = colour && format.written_as == Format::text,
                    .warnings = answer.notes};
  if (format.name != "html") return answer.write({.out = out, .style = style, .listener = caller.listener});
  std::ostringstream json;
  answer.write({.out = json, .style = style, .for_html = true, .listener = caller.listener});
  out << caller.html(command.name, std::move(json).str());
}

void respond(const Request& request, std::ostream& out, bool colour) {
  const OutputFormat& format = format_of(request);
  require_maker(format, request.caller());
  write_answer(request.answer(), request.command(), format, request.caller(), out, colour);
}

}  // namespace battlecalc::commands
