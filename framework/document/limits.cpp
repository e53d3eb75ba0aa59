#include "framework/document/limits.hpp"

#include <fmt/format.h>

namespace battlecalc {

Refusal too_deep(const Location& where) {
  return Refusal(fmt::format("nesting is deeper than the limit of {} levels", max_nesting), where);
}

Refusal too_many_values(std::size_t limit, const Location& where) {
  const std::string_view how = limit == max_yaml_values ? ", with any aliases expanded" : "";
  return Refusal(fmt::format("more values than the limit of {}{}", limit, how), where);
}

void DocumentSize::add(DocumentSize more, const Location& where) {
  values += more.values;
  bytes += more.bytes;
  if (values > most_values) throw too_many_values(most_values, where);
  if (bytes > max_file_bytes) {
    throw Refusal(fmt::format("more text than the limit of {} MB, with all that it repeats written out",
                              max_file_bytes / megabyte),
                  where);
  }
}

}  // namespace battlecalc
