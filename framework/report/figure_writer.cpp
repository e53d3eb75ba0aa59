#include "framework/report/figure_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/report/figure_view.hpp"
#include "framework/report/table_writer.hpp"

namespace battlecalc {
namespace {

/// Holds the first rows back until they have shown which columns are worth having.
class FigureWriter : public RowSink {
 public:
  FigureWriter(std::ostream& out, Style style) : out_(out), style_(std::move(style)) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    sample_ = {.title = title, .columns = columns};
  }

  void add(const Row& given) override {
    Row row = given;
    if (auto* problem = std::get_if<std::string>(&row.back())) *problem = footnote_for(*problem);
    if (view_) {
      writer_->add((*view_)(row));
      return;
    }
    sample_.rows.push_back(std::move(row));
    if (sample_.rows.size() == sample_size) pass_sample_on();
  }

  void end(const std::vector<std::string>& notes) override {
    if (!view_) pass_sample_on();
    std::vector<std::string> all;
    for (const std::string& problem : problems_)
      all.push_back(fmt::format("({}) {}", all.size() + 1, problem));
    all.insert(all.end(), notes.begin(), notes.end());
    writer_->end(all);
  }

 private:
  static constexpr std::size_t sample_size = 1000;

  /// A problem's words would crowd the figures out, so the first few different ones become footnotes.
  std::string footnote_for(const std::string& problem) {
    constexpr std::size_t most = 20;
    const auto place = static_cast<std::size_t>(std::ranges::find(problems_, problem) - problems_.begin());
    if (place == most) return "other";
    if (place == problems_.size()) problems_.push_back(problem);
    return fmt::format("({})", place + 1);
  }

  void pass_sample_on() {
    view_.emplace(sample_);
    writer_ = make_table_writer(out_, style_, view_->key_columns());
    writer_->begin(sample_.title, view_->columns());
    for (const Row& row : sample_.rows) writer_->add((*view_)(row));
  }

  std::ostream& out_;
  Style style_;
  std::unique_ptr<RowSink> writer_;
  Table sample_;
  std::optional<FigureView> view_;
  std::vector<std::string> problems_;
};

}  // namespace

std::unique_ptr<RowSink> make_figure_writer(std::ostream& out, const Style& style) {
  if (style.format == Format::json || style.format == Format::csv) return make_table_writer(out, style);
  return std::make_unique<FigureWriter>(out, style);
}

void write_figures(std::ostream& out, const Table& table, const Style& style) {
  write_rows(table, *make_figure_writer(out, style));
}

}  // namespace battlecalc
