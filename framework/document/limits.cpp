#include "framework/document/limits.hpp"

#include <fmt/format.h>

namespace battlecalc {

Refusal too_deep(const Location& where) {
  return Refusal(fmt::format("nesting is deeper than the limit of {} levels", max_nesting), where);
}

Refusal too_many_values(std::size_t limit, const Location& where) {
  return Refusal(fmt::format("more values than the limit of {}, with any aliases expanded", limit), where);
}

void DocumentSize::add(DocumentSize more, const Location& where) {
  values += more.values;
  bytes += more.bytes;
  if (values > most_values) throw too_many_values(most_values, where);
  if (bytes > max_file_bytes) {
    throw Refusal(fmt::format("more text than the limit of {} MB, with any aliases expanded",
                              max_file_bytes / megabyte),
                  where);
  }
}

}  // namespace battlecalc
