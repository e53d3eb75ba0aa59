#include "framework/config/scenario/read_setting.hpp"

#include <fmt/format.h>

#include <charconv>
#include <limits>
#include <vector>

#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/config/scenario/read_stats.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

Value method_value(Method method) { return {std::string(name_of(method)), static_cast<double>(method)}; }

/// A seed may be larger than a double holds exactly.
std::uint64_t read_seed(const Field& field, std::string_view text) {
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error == std::errc{} && end == text.data() + text.size()) return seed;
  if (parse_number(text) > max_stat) {
    throw BadInput(fmt::format("'seed' must be a whole number in digits, at most {}, not {}",
                               std::numeric_limits<std::uint64_t>::max(), in_quotes(text)));
  }
  return static_cast<std::uint64_t>(read_value(field, text).number);
}

}  // namespace

std::span<const Field> setting_fields() {
  static const std::vector<Field> fields{
      {.name = "method",
       .type = Type::choice,
       .names = {method_value(Method::automatic), method_value(Method::exact),
                 method_value(Method::simulate)},
       .help = "auto is exact unless that would cost too much"},
      {.name = "trials", .type = Type::whole, .min = 1, .help = "How many fights to sample"},
      {.name = "seed", .type = Type::whole, .min = 0, .help = "The same seed gives the same samples"},
      {.name = "threads", .type = Type::whole, .min = 0, .max = max_threads, .help = "0 is every core"},
      {.name = "target_error",
       .type = Type::fraction,
       .above = 0,
       .help = "Sample until the error is this small"},
  };
  return fields;
}

void read_setting(Settings& settings, std::string_view name, std::string_view text) {
  const Field* field = find_field(setting_fields(), name);
  if (!field)
    throw BadInput("unknown setting " + in_quotes(name) + suggest(name, field_names(setting_fields())));
  if (field->name == "seed") {
    settings.seed = read_seed(*field, trim(text));
    return;
  }
  if (field->name == "trials" && parse_number(text) > static_cast<double>(Settings::max_trials)) {
    throw Refusal(fmt::format("'trials' is {}, past the limit of {}", in_quotes(text), Settings::max_trials));
  }
  const double number = read_value(*field, text).number;
  if (field->name == "method") settings.method = static_cast<Method>(static_cast<int>(number));
  if (field->name == "trials") settings.trials = static_cast<std::int64_t>(number);
  if (field->name == "threads") settings.threads = static_cast<int>(number);
  if (field->name == "target_error") settings.target_error = number;
}

void apply_settings(Settings& settings, const Node& map, const std::string& prefix, Problems& problems) {
  if (map.find("trials") != nullptr) settings.target_error.reset();
  // A target error has a meaning only for sampling.
  if (map.find("target_error") != nullptr) settings.method = Method::simulate;
  for (const Node& setting : map.children) {
    const Location& where = find_field(setting_fields(), setting.key) ? setting.where : setting.key_where;
    problems.attempt(where, prefix + fold_name(setting.key),
                     [&] { read_setting(settings, setting.key, text_of(setting)); });
  }
}

}  // namespace battlecalc
