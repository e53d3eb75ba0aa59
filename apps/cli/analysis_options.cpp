#include "apps/cli/analysis_options.hpp"

#include <fmt/format.h>

#include "framework/report/figure_view.hpp"
#include "framework/report/figure_writer.hpp"
#include "framework/report/prose.hpp"
#include "framework/report/shaded_grid.hpp"

namespace battlecalc::cli {
namespace {

class NoteTeller : public RowSink {
 public:
  explicit NoteTeller(Invocation& call)
      : call_(call), writer_(make_figure_writer(call.out(), call.style())) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    writer_->begin(title, columns);
  }
  void add(const Row& row) override { writer_->add(row); }
  void end(const std::vector<std::string>& notes) override {
    writer_->end(notes);
    tell_notes(call_, notes);
  }

 private:
  Invocation& call_;
  std::unique_ptr<RowSink> writer_;
};

}  // namespace

Option metrics_option() {
  return {.name = "metrics",
          .value = "NAMES",
          .help = "What to report, as in attacker_win,duration; or all",
          .repeats = true};
}

Option shard_option() { return {"shard", "K/N", "Work out only the Kth of N runs of the rows"}; }

Option list_option() { return {.name = "list", .help = "In text, give a line for each fight and no grid"}; }

Shard shard_of(const Arguments& arguments) { return read_shard(arguments.text("shard").value_or("1/1")); }

void refuse_with(const Arguments& arguments, const std::string& option,
                 const std::vector<std::string>& others) {
  for (const std::string& other : others) {
    if (arguments.has(option) && arguments.has(other)) {
      throw BadInput(fmt::format("'--{}' cannot be used with '--{}'", other, option));
    }
  }
}

void tell_notes(Invocation& call, const std::vector<std::string>& notes) {
  if (call.style().format != Format::csv) return;
  call.out().flush();
  for (const std::string& note : notes) call.note(note);
}

void stream_figures(Invocation& call, const std::function<void(RowSink&)>& produce) {
  NoteTeller sink{call};
  produce(sink);
}

void draw_grids(Invocation& call, const Table& table, std::int64_t width) {
  const std::size_t count = call.arguments().has("metrics") ? FigurePlaces{table.columns}.metrics : 1;
  std::vector<std::string> grids;
  for (std::size_t metric = 0; metric < count; ++metric) {
    grids.push_back(shaded_grid(table, static_cast<std::size_t>(width), metric, call.style()));
  }
  call.out() << heading_block(table.title, call.style()) << join_blocks(grids);
}

}  // namespace battlecalc::cli
