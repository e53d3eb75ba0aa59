#include "framework/analysis/common/shard.hpp"

#include <fmt/format.h>

#include "framework/document/errors.hpp"
#include "framework/document/text.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

std::int64_t read_count(std::string name, std::string_view text, std::int64_t most) {
  const Field field{.name = std::move(name), .type = Type::whole, .min = 1, .max = static_cast<double>(most)};
  return static_cast<std::int64_t>(read_value(field, text).number);
}

}  // namespace

RowSpan Shard::of(std::int64_t rows) const { return {rows * (number - 1) / count, rows * number / count}; }

Shard read_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw BadInput(fmt::format("a shard is K/N, as 2/8 for the second of eight, not {}", in_quotes(text)));
  }
  const std::int64_t count = read_count("the N of shard K/N", text.substr(slash + 1), max_grid_rows);
  return {.number = read_count("the K of shard K/N", text.substr(0, slash), count), .count = count};
}

std::int64_t count_rows(std::span<const std::int64_t> shape, std::int64_t max_rows) {
  // A double cannot overflow here, and is exact for every count that is allowed.
  double rows = 1;
  for (const std::int64_t size : shape) rows *= static_cast<double>(size);
  const std::int64_t limit = std::min(max_rows, max_grid_rows);
  if (rows > static_cast<double>(limit)) {
    throw Refusal(fmt::format("that is {:.15g} rows, and the limit is {}", rows, limit));
  }
  return static_cast<std::int64_t>(rows);
}

}  // namespace battlecalc
