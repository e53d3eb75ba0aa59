#include "framework/config/scenario/expect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/engine/run.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

/// Sampling puts a figure this far from the truth about once in 16,000 times.
constexpr double standard_errors_allowed = 4;
constexpr double no_end = std::numeric_limits<double>::infinity();

/// A number or a percentage, of any size. Empty for an open end.
std::optional<double> read_end(const std::string& metric, std::string_view text) {
  if (trim(text).empty()) return std::nullopt;
  if (!parse_number(trim(text).substr(0, trim(text).size() - (trim(text).ends_with('%') ? 1 : 0)))) {
    throw BadInput(fmt::format("'{}' takes a value or a range, as in 50%, 45%..55% or ..12, not {}", metric,
                               in_quotes(text)));
  }
  return read_value({.name = metric, .type = Type::fraction, .min = -max_stat, .max = max_stat}, text).number;
}

Expectation read_expectation(const Node& node) {
  Expectation read{fold_name(node.key), node.is_null() ? "null" : text_of(node), node.key_where, node.where};
  if (node.is_null()) return read;
  const std::string_view text = read.text;
  const std::size_t dots = text.find("..");
  read.is_range = dots != std::string_view::npos;
  if (text.find("...") != std::string_view::npos)
    throw BadInput(
        fmt::format("{} is ambiguous; a range has two dots, as in 1..5 or 0..0.5", in_quotes(text)));
  read.low = read_end(read.metric, text.substr(0, dots));
  read.high = read.is_range ? read_end(read.metric, text.substr(dots + 2)) : read.low;
  if (!read.low && !read.high)
    throw BadInput(fmt::format("'{}' needs a value, or an end of a range", read.metric));
  if (read.low && read.high && *read.low > *read.high) {
    const bool lacks_a_sign = text.ends_with('%') && text.substr(0, dots).find('%') == std::string_view::npos;
    throw BadInput(fmt::format("the range {} starts above its end; {}", in_quotes(text),
                               lacks_a_sign ? "write % after each" : "write the lower end first"));
  }
  return read;
}

/// Where a chance surely is, if it was `seen` in this share of the trials. Chernoff's bound holds however few
/// such fights were drawn, as a count of standard errors does not.
Interval likely_chances(double seen, double trials) {
  const auto is_too_far = [&](double chance) {
    const auto term = [](double share, double of) { return share > 0 ? share * std::log(share / of) : 0; };
    return 2 * trials * (term(seen, chance) + term(1 - seen, 1 - chance)) >
           standard_errors_allowed * standard_errors_allowed;
  };
  const auto end_towards = [&](double outside) {
    double inside = seen;
    for (int halving = 0; halving < 60; ++halving) {
      const double middle = (inside + outside) / 2;
      (is_too_far(middle) ? outside : inside) = middle;
    }
    return inside;
  };
  return {end_towards(0), end_towards(1)};
}

/// Where the true value of a metric surely is.
Interval likely_values(const Metric& metric, const Result& result) {
  const double value = *metric.value;
  const auto trials = static_cast<double>(result.trials);
  if (metric.interval) return likely_chances(value, trials);
  // A percentile moves in steps, so its doubt is that of the share of fights below it.
  if (const auto percentile = detail::read_percentile(metric.name); percentile && trials > 0) {
    const Histogram* histogram = result.distribution(percentile->distribution);
    const double share = percentile->percent / 100.0;
    const double doubt = standard_errors_allowed * std::sqrt(share * (1 - share) / trials);
    if (histogram) {
      return {std::min(value, histogram->quantile(share - doubt).value_or(value)),
              std::max(value, histogram->quantile(share + doubt).value_or(no_end))};
    }
  }
  const double doubt = standard_errors_allowed * metric.standard_error.value_or(0);
  return {value - doubt, value + doubt};
}

/// The last three call for more trials, and say what holds if those settle nothing.
enum class Verdict { met, missed, too_near, met_so_far, missed_so_far };

Verdict judge(const Expectation& expected, const Metric& metric, const Result& result,
              std::optional<double> tolerance) {
  // Fewer fights of some kind than this say little of how often they come, and none proves nothing.
  constexpr double few_fights = 50;
  const bool is_sampled = result.method == Method::simulate;
  const bool expects_a_value = expected.low || expected.high;
  if (!metric.value && expects_a_value) return is_sampled ? Verdict::missed_so_far : Verdict::missed;
  if (!expects_a_value) return metric.value ? Verdict::missed : Verdict::met;
  const auto slack = [&](double end) {
    const double usual = expected.is_range ? 1e-9 : 1e-6;
    return tolerance.value_or(usual * std::max(1.0, std::abs(end)));
  };
  const double low = expected.low ? *expected.low - slack(*expected.low) : -no_end;
  const double high = expected.high ? *expected.high + slack(*expected.high) : no_end;
  const Interval likely = likely_values(metric, result);
  const double value = *metric.value;
  const double rare =
      is_sampled && metric.standard_error ? few_fights / static_cast<double>(result.trials) : 0;
  if (likely.high < low || likely.low > high) {
    // A mean's error knows nothing of the rare fights that were not drawn.
    const double unseen = metric.interval ? 0 : rare * std::max(1.0, std::abs(value));
    return value + unseen < low || value - unseen > high ? Verdict::missed : Verdict::missed_so_far;
  }
  if (likely.low >= low && likely.high <= high &&
      (metric.interval || std::max(std::abs(value), high) >= rare))
    return Verdict::met;
  if (expected.is_range && (likely.low < low || likely.high > high)) return Verdict::too_near;
  const bool is_rare = std::abs(value) < rare || (metric.interval && 1 - value < rare);
  return is_rare ? Verdict::met_so_far : Verdict::met;
}

/// With as many digits as it takes to see the miss.
std::string value_in_words(const Expectation& expected, const Metric& metric) {
  if (!metric.value) return "null";
  const bool percent = expected.text.find('%') != std::string::npos;
  const double scale = percent ? 100 : 1;
  std::string text;
  for (int digits = expected.is_range ? 4 : 10; digits <= 10; ++digits) {
    const auto rounded = [&](double number) { return fmt::format("{:.{}g}", scale * number, digits); };
    text = rounded(*metric.value);
    const bool looks_like_an_end =
        text == rounded(expected.low.value_or(-no_end)) || text == rounded(expected.high.value_or(no_end));
    if (!looks_like_an_end && text.find('e') == std::string::npos) break;
  }
  return percent ? text + "%" : text;
}

const Metric& expected_metric(const Expectation& expected, const Metrics& metrics) {
  if (const Metric* metric = metrics.find(expected.metric)) return *metric;
  std::vector<std::string> names;
  for (const Metric& known : metrics) names.push_back(known.name);
  throw BadInput("unknown metric " + in_quotes(expected.metric) + suggest(expected.metric, names),
                 expected.metric_where);
}

Result run_until_clear(const Fight& fight, const std::vector<Expectation>& expectations,
                       std::optional<double> tolerance) {
  constexpr int most_repeats = 3;
  constexpr std::int64_t growth = 4;
  constexpr std::int64_t most_trials = 10'000'000;
  Settings settings = fight.settings;
  for (const Expectation& expected : expectations) settings.metrics.push_back(expected.metric);
  for (int repeats = 0;; ++repeats) {
    Result result = run(*fight.ruleset, fight.scenario, settings);
    const bool unclear = std::ranges::any_of(expectations, [&](const Expectation& expected) {
      const Metric* metric = result.metrics.find(expected.metric);
      return metric && judge(expected, *metric, result, tolerance) >= Verdict::too_near;
    });
    const bool enough = repeats >= most_repeats && result.trials >= growth * Settings{}.trials;
    if (!unclear || enough || result.trials >= most_trials) return result;
    settings.method = Method::simulate;
    settings.target_error.reset();
    settings.trials = std::min(most_trials, growth * result.trials);
  }
}

}  // namespace

std::vector<Expectation> read_expect(const Node& expect) {
  if (!expect.is_map() || expect.children.empty())
    throw BadInput("'expect' is a map of metrics, as in 'expect: {attacker_win: 45%..55%}'", expect.start());
  std::vector<Expectation> expectations;
  Problems problems;
  for (const Node& node : expect.children) {
    problems.attempt(node.where, "expect." + fold_name(node.key),
                     [&] { expectations.push_back(read_expectation(node)); });
  }
  problems.throw_if_any();
  return expectations;
}

std::vector<std::string> check_expectations(const Fight& fight, const std::vector<Expectation>& expectations,
                                            std::optional<double> tolerance) {
  const Result result = run_until_clear(fight, expectations, tolerance);
  std::vector<std::string> notes;
  Problems problems;
  for (const Expectation& expected : expectations) {
    problems.attempt(expected.where, "expect." + expected.metric, [&] {
      const Metric& metric = expected_metric(expected, result.metrics);
      const auto standard = std::ranges::find(standard_metrics(), metric.name, &MetricInfo::name);
      const bool is_a_chance = standard != standard_metrics().end() && standard->quantity == Quantity::chance;
      if (is_a_chance && (expected.low > 1 || expected.high > 1))
        throw BadInput(fmt::format("'{}' is a chance, so {} is out of its reach; write 45% or 0.45",
                                   metric.name, in_quotes(expected.text)));
      const Verdict verdict = judge(expected, metric, result, tolerance);
      const std::string fact = fmt::format("{} is {}", metric.name, value_in_words(expected, metric));
      if (verdict == Verdict::missed || verdict == Verdict::missed_so_far)
        throw BadInput(fmt::format("check failed: {}, not {}{}{}{}", fact, expected.is_range ? "in " : "",
                                   expected.text, metric.value ? "" : "; it has no value in this fight",
                                   fight.name.empty() ? "" : " (" + printable(fight.name) + ")"));
      if (verdict != Verdict::too_near) return;
      notes.push_back(to_string({fmt::format("{}, too near an end of {} to tell in {} trials; it passes",
                                             fact, expected.text, fmt::group_digits(result.trials)),
                                 expected.where}));
    });
  }
  problems.throw_if_any();
  return notes;
}

}  // namespace battlecalc
