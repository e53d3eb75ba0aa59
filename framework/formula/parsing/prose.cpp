#include "framework/formula/parsing/prose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "framework/document/errors.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/board/group.hpp"
#include "framework/formula/parsing/syntax.hpp"

namespace battlecalc::formula {
namespace {

/// What stands before a dot.
struct Pronoun {
  std::string_view name;
  std::string_view subject;
  std::string_view possessive;
};

constexpr std::array<Pronoun, 5> pronouns{{{"self", "it", "its"},
                                           {"it", "that one", "that one's"},
                                           {"side", "its side", "its side's"},
                                           {"enemy", "the other side", "the other side's"},
                                           {"fight", "the fight", "the fight's"}}};

/// A function that has a phrase of its own. The last argument is a condition if the phrase says "for which".
struct Idiom {
  std::string_view name;
  std::size_t arguments;
  std::string_view words;
  std::string_view denied{};
};

constexpr std::array<Idiom, 22> idioms{{
    {"chance", 1, "a chance of {0} comes up", "a chance of {0} fails"},
    {"any_of", 1, "there is any of {0}", "there is none of {0}"},
    {"any_of", 2, "there is one of {0} for which {1}", "there is none of {0} for which {1}"},
    {"count_of", 1, "the number of {0}"},
    {"count_of", 2, "the number of {0} for which {1}"},
    {"sum_of", 1, "the total of {0}"},
    {"sum_of", 2, "the total over {0} of {1}"},
    {"product_of", 2, "the product over {0} of {1}"},
    {"min_of", 2, "the least over {0} of {1}"},
    {"max_of", 2, "the most over {0} of {1}"},
    {"first_of", 1, "the first of {0}"},
    {"first_of", 2, "the first of {0} for which {1}"},
    {"most", 2, "the one of {0} that is highest in {1}"},
    {"least", 2, "the one of {0} that is lowest in {1}"},
    {"only", 2, "those of {0} for which {1}"},
    {"one_of", 1, "a random one of {0}"},
    {"item", 2, "item {1} of {0}"},
    {"mean", 1, "the mean of {0}"},
    {"floor", 1, "{0}, rounded down"},
    {"ceil", 1, "{0}, rounded up"},
    {"uniform_whole", 2, "a random whole number from {0} to {1}"},
    {"uniform", 2, "a random number from {0} to {1}"},
}};

/// How tightly a phrase holds together. One that is looser than its place needs brackets.
enum class Grip { choice, either, both, comparison, phrase, sum, product, power, whole };

struct Operator {
  std::string_view symbol;
  Grip grip;
  std::string_view words;
  std::string_view denied{};
};

constexpr std::array<Operator, 17> operators{{
    {"or", Grip::either, "or"},
    {"and", Grip::both, "and"},
    {"==", Grip::comparison, "is", "is not"},
    {"=", Grip::comparison, "is", "is not"},
    {"!=", Grip::comparison, "is not", "is"},
    {"<>", Grip::comparison, "is not", "is"},
    {"<", Grip::comparison, "is below", "is not below"},
    {">", Grip::comparison, "is above", "is not above"},
    {"<=", Grip::comparison, "is at most", "is above"},
    {">=", Grip::comparison, "is at least", "is below"},
    {"in", Grip::comparison, "is among", "is not among"},
    {"not_in", Grip::comparison, "is not among", "is among"},
    {"*", Grip::product, "×"},
    {"/", Grip::product, "/"},
    {"^", Grip::power, "^"},
    {"+", Grip::sum, "+"},
    {"-", Grip::sum, "-"},
}};

/// What is said of whoever has a flag or a condition of this name.
std::string predicate_of(const std::string& name, bool is_denied) {
  const std::size_t gap = name.find('_');
  const std::string first = name.substr(0, gap);
  if (gap != std::string::npos && (first == "is" || first == "can" || first == "may" || first == "has")) {
    const std::string denial = first == "can" ? "cannot" : (first == "has" ? "lacks" : first + " not");
    return (is_denied ? denial : first) + with_spaces(name.substr(gap));
  }
  constexpr std::array adjectives{"ed", "ing", "ous", "able", "ful", "less"};
  if (std::ranges::any_of(adjectives, [&](const char* ending) { return name.ends_with(ending); }))
    return (is_denied ? "is not " : "is ") + with_spaces(name);
  return (is_denied ? "lacks " : "has ") + with_spaces(name);
}

/// Names that dots have parted, as the subject of a sentence or as an owner.
std::string path_in_prose(std::span<const std::string_view> path, bool is_an_owner) {
  const std::string last = fold_name(path.back());
  if (path.size() == 1) {
    const auto pronoun = std::ranges::find(pronouns, last, &Pronoun::name);
    if (pronoun != pronouns.end()) return std::string{is_an_owner ? pronoun->possessive : pronoun->subject};
    return "the " + with_spaces(last) + (is_an_owner ? "'s" : "");
  }
  const bool is_a_rule = path.size() == 2 && fold_name(path.front()) == "rules";
  const std::string words = is_a_rule
                                ? "the rule " + in_quotes(with_spaces(last))
                                : path_in_prose(path.first(path.size() - 1), true) + ' ' + with_spaces(last);
  return is_an_owner ? words + "'s" : words;
}

std::string name_in_prose(std::string_view text) {
  const std::vector<std::string_view> path = split(text, '.');
  const std::string name = fold_name(text);
  if (name == "self") return "itself";
  if (name == "everyone") return "everyone";
  const bool takes_an_article = name == "it" || name == "target" || name == "other" || group_named(name);
  return path.size() > 1 || takes_an_article ? path_in_prose(path, false) : with_spaces(text);
}

std::string flag_in_prose(std::string_view text, bool is_denied) {
  const std::vector<std::string_view> path = split(text, '.');
  const std::string name = fold_name(path.back());
  if (path.size() == 2 && fold_name(path.front()) == "rules")
    return path_in_prose(path, false) + (is_denied ? " is off" : " is on");
  if (path.size() > 1)
    return path_in_prose(std::span{path}.first(path.size() - 1), false) + ' ' + predicate_of(name, is_denied);
  if (name == "hit") return is_denied ? "the blow misses" : "the blow lands";
  if (name == "crit") return is_denied ? "the blow is not critical" : "the blow is critical";
  if (name == "true" || name == "false") return (is_denied ? "not " : "") + name;
  return in_quotes(with_spaces(name)) + (is_denied ? " does not hold" : " holds");
}

class Teller {
 public:
  enum class As { value, claim, denial };

  explicit Teller(const Source& source) : source_(source) {}

  /// In brackets, if it is looser than `least`.
  std::string tell(const Syntax& syntax, As as, Grip least = Grip::choice) const {
    const auto [words, grip] = phrase_of(syntax, as);
    return grip < least ? '(' + words + ')' : words;
  }

 private:
  struct Told {
    std::string words;
    Grip grip = Grip::whole;
  };

  std::string_view text_of(const Syntax& syntax) const { return source_[syntax.span]; }

  Told denial_of(const Syntax& syntax) const { return {"not " + tell(syntax, As::claim, Grip::whole)}; }

  Told phrase_of(const Syntax& syntax, As as) const {
    const std::string_view text = text_of(syntax);
    const std::vector<Syntax>& parts = syntax.parts;
    switch (syntax.form) {
      case Syntax::Form::name:
        return {as == As::value ? name_in_prose(text) : flag_in_prose(text, as == As::denial)};
      case Syntax::Form::word:
        return {with_spaces(text.substr(1, text.size() - 2))};
      case Syntax::Form::items:
        return parts.empty() ? Told{"nothing"}
                             : Told{list_in_words(each_of(parts), "and", parts.size()), Grip::phrase};
      case Syntax::Form::prefixed:
        if (fold_name(text_of(parts[0])) == "not")
          return phrase_of(parts[1], as == As::denial ? As::claim : As::denial);
        return {std::string{text_of(parts[0])} + tell(parts[1], As::value, Grip::power), Grip::power};
      case Syntax::Form::conditional:
        if (as == As::denial) return denial_of(syntax);
        return {fmt::format("{} if {}, otherwise {}", tell(parts[1], as, Grip::either),
                            tell(parts[0], As::claim, Grip::either), tell(parts[2], as)),
                Grip::choice};
      case Syntax::Form::call:
        return call_of(syntax, as);
      case Syntax::Form::chain:
        return chain_of(syntax, as);
      default:
        return {std::string{text}};
    }
  }

  std::vector<std::string> each_of(std::span<const Syntax> parts) const {
    std::vector<std::string> each;
    for (const Syntax& part : parts) each.push_back(tell(part, As::value, Grip::either));
    return each;
  }

  Told call_of(const Syntax& syntax, As as) const {
    const std::string name = fold_name(text_of(syntax.parts[0]));
    const auto arguments = std::span{syntax.parts}.subspan(1);
    const auto idiom = std::ranges::find_if(
        idioms, [&](const Idiom& each) { return each.name == name && each.arguments == arguments.size(); });
    if (as == As::denial && (idiom == idioms.end() || idiom->denied.empty())) return denial_of(syntax);
    if (idiom == idioms.end())
      return {fmt::format("{}({})", with_spaces(name), fmt::join(each_of(arguments), ", "))};
    const bool has_a_condition = idiom->words.find("for which") != std::string_view::npos;
    const bool ends_in_a_comma = idiom->words.starts_with('{');
    const std::string last = has_a_condition ? tell(arguments.back(), As::claim, Grip::comparison)
                                             : tell(arguments.back(), As::value, Grip::power);
    return {fmt::format(fmt::runtime(as == As::denial ? idiom->denied : idiom->words),
                        tell(arguments[0], As::value, ends_in_a_comma ? Grip::sum : Grip::power), last),
            ends_in_a_comma || has_a_condition ? Grip::choice : Grip::phrase};
  }

  const Operator& operator_of(const Syntax& symbol) const {
    std::string text = fold_name(text_of(symbol));
    if (text.starts_with("not")) text = "not_in";
    const auto found = std::ranges::find(operators, text, &Operator::symbol);
    return found != operators.end() ? *found : operators.back();  // A minus has several spellings.
  }

  Told chain_of(const Syntax& syntax, As as) const {
    const std::vector<Syntax>& parts = syntax.parts;
    const Grip grip = operator_of(parts[1]).grip;
    if (as == As::denial && (grip != Grip::comparison || parts.size() > 3)) return denial_of(syntax);
    const auto operand = [&](std::size_t place) {
      return tell(parts[place], grip <= Grip::both ? As::claim : As::value, Grip{static_cast<int>(grip) + 1});
    };
    std::string words = operand(0);
    for (std::size_t place = 1; place < parts.size(); place += 2) {
      const Operator& sign = operator_of(parts[place]);
      words += fmt::format(" {} {}", as == As::denial ? sign.denied : sign.words, operand(place + 1));
    }
    return {words, grip};
  }

  const Source& source_;
};

std::string told_as(std::string_view formula, Teller::As as) {
  const Source source{"", std::string{formula}, {}, {}};
  try {
    return on_one_line(Teller{source}.tell(parse(source), as));
  } catch (const BadInput&) {
    return on_one_line(formula);
  }
}

}  // namespace

std::string in_prose(std::string_view formula) { return told_as(formula, Teller::As::value); }

std::string condition_in_prose(std::string_view formula) { return told_as(formula, Teller::As::claim); }

}  // namespace battlecalc::formula
