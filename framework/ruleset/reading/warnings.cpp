#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "framework/chance/rounding.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/parsing/prose.hpp"
#include "framework/formula/running/formula.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/file_version.hpp"
#include "framework/model/format.hpp"
#include "framework/model/read_value.hpp"
#include "framework/ruleset/reading/parts.hpp"
#include "framework/ruleset/reading/phrase.hpp"

namespace battlecalc::reading {
namespace {

/// What to say of a unit before the fight, or "".
using UnitWarning = std::function<std::string(const Context&)>;

/// A warning or a refusal.
struct Remark {
  UnitWarning words;
  bool is_of_self = true;   ///< Otherwise it may be true of a whole side, or of the rules.
  bool names_unit = false;  ///< Its words say whom it is about.
};

std::optional<Remark> read_remark(const Section& section, Compilation& compilation) {
  const Node* when = section.required("when");
  const Node* say = section.required("say");
  if (when == nullptr || say == nullptr) return {};
  Binder binder{compilation};
  const Formula condition =
      binder.bind(compilation.read_formula(*when), {Kind::condition, Stage::before_fight});
  binder.add_root(condition.root);
  binder.finish();
  const Phrase phrase{*say, {Kind::unknown, Stage::before_fight}, compilation};
  const auto words = [condition, phrase](const Context& context) {
    const Frame& frame = context.frame();
    return value_of(condition, frame) != 0 ? phrase.fill(frame) : "";
  };
  const auto is_self = [](const Phrase::Gap& gap) {
    return fold_name(trim(gap.formula.source().text)) == "self";
  };
  return Remark{words, binder.mentions("self") || binder.mentions("target"),
                std::ranges::any_of(phrase.gaps, is_self)};
}

UnitWarning warning_of_bounds(const Field& stat, const Formula& fallback) {
  return [stat, fallback](const Context& context) -> std::string {
    if (context.self.stats().find(stat.name) != nullptr) return {};
    double value = value_of(fallback, context.frame());
    // 0.1 * 3 is within a bound of 0.3.
    for (const std::optional<double> mark : {least_value(stat), greatest_value(stat), {std::round(value)}}) {
      if (mark && nearly_equal(value, *mark)) value = *mark;
    }
    const bool is_within =
        value >= least_value(stat).value_or(value) && value <= greatest_value(stat).value_or(value) &&
        (!stat.above || value > *stat.above) && (stat.type != Type::whole || value == true_floor(value));
    if (is_within) return {};
    return fmt::format("the default of {} comes to {}, but it should be {}", in_quotes(stat.name),
                       format_number(value), describe_values(stat));
  };
}

/// Why a unit's default of one stat will not do, or "".
struct BoundsCheck {
  std::string stat;
  UnitWarning fault;
};

/// A ruleset's check is shown one unit a side.
void add_broken_bounds(const std::vector<BoundsCheck>& checks, const Scenario& duel,
                       const std::shared_ptr<const Words>& known, std::vector<Problem>& problems) {
  Prelude prelude{duel, known};
  for (const Side side : both_sides) {
    for (const auto& [stat, fault] : checks) {
      std::string words;
      try {
        words = fault(Context{prelude.frame_of(side)});
      } catch (const BadInput&) {
        continue;  // The fight says so, if it needs that value.
      }
      if (words.empty()) continue;
      problems.push_back(
          {.message = fmt::format("{}; give the unit its own, or put clamp() or floor() around "
                                  "the default{}",
                                  words, or_the_old_reading),
           .path = fmt::format("{}.{}", name_of(side), stat)});
    }
  }
}

/// What a remark says of each entry that has any units.
std::vector<detail::Objection> said_of_each(const Remark& remark, Prelude& prelude) {
  std::vector<detail::Objection> said;
  PerSide<std::size_t> entries{};
  for (const Entry& entry : prelude.cast().entries) {
    const std::size_t place = entries[entry.side]++;
    if (entry.count == 0) continue;
    said.push_back({"", entry.side, place});
    try {
      said.back().words = remark.words(Context{prelude.frame_of(entry)});
    } catch (const BadInput&) {
      continue;  // The fight says so, if it needs that value.
    }
  }
  return said;
}

/// Each is said once, after the name of the unit or the side that it is about.
std::vector<detail::Objection> remarks_on(const Scenario& scenario, const std::vector<Remark>& remarks,
                                          const std::shared_ptr<const Words>& known) {
  Prelude prelude{scenario, known};
  std::vector<detail::Objection> found;
  for (const Remark& remark : remarks) {
    const std::vector<detail::Objection> said = said_of_each(remark, prelude);
    for (detail::Objection each : said) {
      if (each.words.empty()) continue;
      const auto is_shared = [&](bool by_both_sides) {
        return !remark.is_of_self && std::ranges::all_of(said, [&](const detail::Objection& other) {
          return other.words == each.words || (!by_both_sides && other.side != each.side);
        });
      };
      const std::string& name = scenario.sides[*each.side][each.entry].name;
      if (is_shared(true)) {
        each.side.reset();
      } else if (!remark.names_unit) {
        const bool is_of_side = name.empty() || is_shared(false);
        each.words.insert(0, (is_of_side ? "the " + std::string{name_of(*each.side)} : name) + ": ");
      }
      if (std::ranges::count(found, each.words, &detail::Objection::words) == 0)
        found.push_back(std::move(each));
    }
  }
  return found;
}

std::vector<std::string> texts_of(const std::vector<detail::Objection>& remarks) {
  std::vector<std::string> words;
  std::ranges::transform(remarks, std::back_inserter(words), &detail::Objection::words);
  return words;
}

/// A phrase with dots where a fight would give its formulas' values.
std::string without_figures(std::string phrase) {
  for (std::size_t open = 0; (open = phrase.find('{', open)) != std::string::npos; ++open) {
    if (const std::size_t close = phrase.find('}', open); close != std::string::npos)
      phrase.replace(open, close - open + 1, "…");
  }
  if (phrase.ends_with('.')) phrase.pop_back();
  return on_one_line(phrase);
}

/// A file that has `words` is described by its refusals' own, without their formulas.
void read_refusals(const Section& file, Compilation& compilation, Ruleset& ruleset) {
  std::vector<Remark> refusals;
  for (const Node& item : compilation.items(file["refusals"])) {
    if (auto refusal = read_remark({item, "a refusal", keys_of("sentence"), compilation}, compilation)) {
      refusals.push_back(*std::move(refusal));
      const std::string said = without_figures(item.find("say")->text);
      const std::string cause = "If " + condition_in_prose(item.find("when")->text) + ": ";
      ruleset.mechanics.push_back(
          {"Refused", (file["words"] != nullptr ? capitalised(said) : cause + said) + '.'});
    }
  }
  if (refusals.empty()) return;
  ruleset.voice.refuse = [refusals = std::move(refusals), words = compilation.words](
                             const Scenario& scenario) { return remarks_on(scenario, refusals, words); };
}

}  // namespace

void compile_warnings(const Section& file, Compilation& compilation, Ruleset& ruleset) {
  read_refusals(file, compilation, ruleset);
  std::vector<Remark> checks;
  std::vector<Remark> first;
  for (const Node& item : compilation.items(file["warnings"])) {
    const Section section{item, "a warning", keys_of("warning"), compilation};
    const bool is_first = section["first"] != nullptr && compilation.read_flag(*section["first"]);
    if (auto warning = read_remark(section, compilation))
      (is_first ? first : checks).push_back(*std::move(warning));
  }
  if (!first.empty()) {
    ruleset.voice.warn_first = [first = std::move(first),
                                words = compilation.words](const Scenario& scenario) {
      return texts_of(remarks_on(scenario, first, words));
    };
  }
  std::vector<BoundsCheck> bounds;
  for (const auto& [name, fallback] : compilation.defaults) {
    const Field& stat = *find_field(compilation.schema.stats, name);
    if (!is_numeric(stat)) continue;
    UnitWarning fault =
        warning_of_bounds(stat, bind_alone(fallback, {Kind::number, Stage::before_fight}, compilation));
    if (compilation.loose_defaults.contains(name)) {
      checks.push_back({std::move(fault)});
    } else {
      bounds.push_back({name, std::move(fault)});
    }
  }
  if (!bounds.empty()) {
    ruleset.check = [earlier = ruleset.check, bounds = std::move(bounds),
                     words = compilation.words](const Scenario& duel) {
      std::vector<Problem> problems = earlier ? earlier(duel) : std::vector<Problem>{};
      add_broken_bounds(bounds, duel, words, problems);
      return problems;
    };
  }
  if (checks.empty()) return;
  ruleset.warn = [earlier = ruleset.warn, checks = std::move(checks), words = compilation.words](
                     const Scenario& scenario, const Result& result) {
    std::vector<std::string> found = earlier ? earlier(scenario, result) : std::vector<std::string>{};
    std::ranges::move(texts_of(remarks_on(scenario, checks, words)), std::back_inserter(found));
    return found;
  };
}

}  // namespace battlecalc::reading
