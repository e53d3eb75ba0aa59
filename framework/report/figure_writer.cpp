#include "battlecalc/report/figure_writer.hpp"

#include "battlecalc/report/figure_view.hpp"
#include "battlecalc/report/table_writer.hpp"

namespace battlecalc {
namespace {

/// Holds the first rows back until they have shown which columns are worth having.
class ViewingWriter : public RowSink {
 public:
  explicit ViewingWriter(std::unique_ptr<RowSink> writer) : writer_(std::move(writer)) {}

  void begin(const std::string& title, const std::vector<Column>& columns) override {
    sample_ = {.title = title, .columns = columns};
  }

  void add(const Row& row) override {
    if (view_) {
      writer_->add((*view_)(row));
      return;
    }
    sample_.rows.push_back(row);
    if (sample_.rows.size() == sample_size) pass_sample_on();
  }

  void end(const std::vector<std::string>& notes) override {
    if (!view_) pass_sample_on();
    writer_->end(notes);
  }

 private:
  static constexpr std::size_t sample_size = 1000;

  void pass_sample_on() {
    view_.emplace(sample_);
    writer_->begin(sample_.title, view_->columns());
    for (const Row& row : sample_.rows) writer_->add((*view_)(row));
  }

  std::unique_ptr<RowSink> writer_;
  Table sample_;
  std::optional<FigureView> view_;
};

}  // namespace

std::unique_ptr<RowSink> make_figure_writer(std::ostream& out, const Style& style) {
  std::unique_ptr<RowSink> writer = make_table_writer(out, style);
  if (style.format == Format::json || style.format == Format::csv) return writer;
  return std::make_unique<ViewingWriter>(std::move(writer));
}

void write_figures(std::ostream& out, const Table& table, const Style& style) {
  pour(table, *make_figure_writer(out, style));
}

}  // namespace battlecalc
