#include "framework/formula/parsing/syntax.hpp"

#include <fmt/format.h>
#include <utility>

#include <iterator>
#include <tao/pegtl.hpp>
#include <tao/pegtl/version.hpp>

#include "framework/document/text.hpp"
#include "framework/formula/limits.hpp"

namespace battlecalc::formula {
namespace grammar {

using namespace tao::pegtl;

#if TAO_PEGTL_VERSION_MAJOR >= 4
auto input_of(std::string_view text) { return view_input<>{text.data(), text.size()}; }
#else
auto input_of(std::string_view text) { return memory_input<tracking_mode::lazy>{text, ""}; }
#endif

template <class Rule>
struct Token : seq<Rule, star<space>> {};

struct Dash : utf8::one<0x2212, 0x2013, 0x2014> {};
struct Minus : sor<one<'-'>, Dash> {};
struct Sign : sor<one<'+'>, Minus> {};
struct Letter : sor<identifier_first, seq<not_at<Dash>, utf8::range<0xC0, 0x10FFFF>>> {};
struct NameLetter : sor<Letter, digit> {};
struct Identifier : seq<Letter, star<NameLetter>> {};

template <char... Letters>
struct Keyword : seq<istring<Letters...>, not_at<NameLetter>> {};
struct If : Keyword<'i', 'f'> {};
struct Then : Keyword<'t', 'h', 'e', 'n'> {};
struct Else : Keyword<'e', 'l', 's', 'e'> {};
struct And : Keyword<'a', 'n', 'd'> {};
struct Or : Keyword<'o', 'r'> {};
struct Not : Keyword<'n', 'o', 't'> {};

struct Digits : plus<digit> {};
struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, Digits> {};
struct Number
    : seq<sor<seq<Digits, opt<one<'.'>, Digits>>, seq<one<'.'>, Digits>>, opt<Exponent>, opt<one<'%'>>> {};
struct Dice : seq<opt<Digits>, one<'d', 'D'>, sor<Digits, one<'%'>>, not_at<NameLetter>> {};
struct PlainName : seq<not_at<sor<If, Then, Else, And, Or, Not, Dice>>, Identifier> {};
struct Name : seq<PlainName, star<one<'.'>, plus<NameLetter>>> {};
template <char Quote>
struct RestOfWord : until<one<Quote>> {};
struct Word : sor<if_must<one<'"'>, RestOfWord<'"'>>, if_must<one<'\''>, RestOfWord<'\''>>> {};

template <class Rule>
struct Symbol : seq<Rule> {};
template <class Rule>
struct Nested : seq<Rule> {};
template <class Operator, class Operand>
struct Prefixed : if_must<Token<Symbol<Operator>>, Nested<Operand>> {};
template <class Operand, class Operator>
struct Chain : list_must<Operand, Token<Symbol<Operator>>> {};

struct Disjunction;
struct Expression : Nested<Disjunction> {};
struct Open : Token<one<'('>> {};
struct Close : Token<one<')'>> {};
struct Call : seq<Token<Name>, Open,
                  opt<not_at<Close>, must<Expression>, star_must<Token<one<','>>, Expression>>, must<Close>> {
};
struct Conditional : if_must<Token<If>, Expression, Token<Then>, Expression, Token<Else>, Expression> {};
struct EndOfList : Token<one<']'>> {};
struct List
    : seq<Token<one<'['>>, opt<not_at<EndOfList>, must<Expression>, star_must<Token<one<','>>, Expression>>,
          must<EndOfList>> {};
struct Primary : sor<List, Token<Dice>, Token<Number>, Token<Word>, if_must<Open, Expression, Close>,
                     Conditional, Call, Token<Name>> {};

struct Signed;
struct Power : seq<Primary, opt_must<Token<Symbol<one<'^'>>>, Nested<Signed>>> {};
struct Signed : sor<Prefixed<Sign, Signed>, Power> {};
struct Product : seq<Chain<Signed, one<'*', '/'>>> {};
struct Sum : seq<Chain<Product, Sign>> {};
struct In : seq<opt<Not, plus<space>>, Keyword<'i', 'n'>> {};
struct Comparator : sor<In, seq<one<'<', '>', '=', '!'>, one<'='>>, string<'<', '>'>, one<'<', '>', '='>> {};
struct Negation : sor<Prefixed<Not, Negation>, Chain<Sum, Comparator>> {};
struct Conjunction : seq<Chain<Negation, And>> {};
struct Disjunction : seq<Chain<Conjunction, Or>> {};
/// A spreadsheet's leading `=` does no harm.
struct Whole : seq<star<space>, opt<Token<one<'='>>>, must<Expression, eof>> {};

template <class Rule>
constexpr const char* expected = "expected a number, a name, dice or '(' here";
template <>
constexpr const char* expected<eof> = "expected an operator such as +, or the end of the formula";
template <>
constexpr const char* expected<Close> = "expected an operator or ')' here";
template <>
constexpr const char* expected<EndOfList> = "expected a comma or ']' here";
template <>
constexpr const char* expected<Token<Then>> = "expected 'then', as in: if a > b then 1 else 0";
template <>
constexpr const char* expected<Token<Else>> = "expected 'else', as in: if a > b then 1 else 0";
template <char Quote>
constexpr const char* expected<RestOfWord<Quote>> = "this quote is never closed";

/// Advice for text that other languages would take, or "".
std::string_view advice_on(std::string_view rest) {
  if (rest.starts_with(','))
    return "only a function's arguments take commas; to choose, write: if a > b then 1 else 0";
  if (rest.starts_with('?')) return "to choose, write: if a > b then 1 else 0";
  if (rest.starts_with('&') || rest.starts_with('|') || rest.starts_with('!')) return "write: and, or, not";
  if (rest.starts_with('%'))
    return "% comes straight after a number, as in 15%; for a remainder, write mod(a, b)";
  if (rest.size() > 1 && rest[0] == 'd' && is_digit(rest[1])) {
    return "dice are written as 2d6, dice(self.count, 6) or highest(4d6, 3)";
  }
  return {};
}

/// What has been read so far, innermost last.
struct Reading {
  const Source& source;
  std::vector<Syntax> stack{};
  int nesting = -1;

  template <class Input>
  std::size_t offset(const Input& input) const {
    return static_cast<std::size_t>(input.current() - source.text.data());
  }

  [[noreturn]] void fail(std::size_t at, std::string message) const {
    throw BadInput({problem_at(source, at, std::move(message))});
  }

  /// Makes one piece of all that was read since the stack had `height`.
  void gather(Syntax::Form form, std::size_t height, Span span) {
    if (form == Syntax::Form::chain && stack.size() == height + 1) return;
    if (span.end > max_length) {
      fail(span.begin, fmt::format("this formula is longer than the limit of {} characters", max_length));
    }
    span.end = source.text.find_last_not_of(" \t\r\n", span.end - 1) + 1;
    const auto first = stack.begin() + static_cast<std::ptrdiff_t>(height);
    std::vector<Syntax> parts(std::make_move_iterator(first), std::make_move_iterator(stack.end()));
    stack.erase(first, stack.end());
    stack.push_back({form, span, std::move(parts)});
  }
};

template <class Rule>
struct Report : normal<Rule> {
  template <class Input>
  [[noreturn]] static void raise(const Input& input, Reading& reading) {
    std::string message{std::is_same_v<Rule, Close> && input.empty() ? unclosed_bracket : expected<Rule>};
    if (const auto advice = advice_on({input.current(), input.size()}); !advice.empty()) {
      message += fmt::format("; {}", advice);
    }
    reading.fail(reading.offset(input), std::move(message));
  }
};

template <Syntax::Form Form>
struct Gather : maybe_nothing {
  template <class Rule, apply_mode Apply, rewind_mode Rewind, template <class...> class Action,
            template <class...> class Control, class Input>
  static bool match(Input& input, Reading& reading) {
    const std::size_t height = reading.stack.size();
    const std::size_t begin = reading.offset(input);
    if (!tao::pegtl::match<Rule, Apply, Rewind, Action, Control>(input, reading)) {
      while (reading.stack.size() > height) reading.stack.pop_back();
      return false;
    }
    reading.gather(Form, height, {begin, reading.offset(input)});
    return true;
  }
};

struct Descend : maybe_nothing {
  template <class Rule, apply_mode Apply, rewind_mode Rewind, template <class...> class Action,
            template <class...> class Control, class Input>
  static bool match(Input& input, Reading& reading) {
    if (++reading.nesting > max_nesting) {
      reading.fail(reading.offset(input),
                   fmt::format("this formula is nested too deeply; the limit is {} levels", max_nesting));
    }
    const bool matched = tao::pegtl::match<Rule, Apply, Rewind, Action, Control>(input, reading);
    --reading.nesting;
    return matched;
  }
};

using enum Syntax::Form;
// clang-format off
template <class Rule> struct Build : nothing<Rule> {};
template <> struct Build<Number> : Gather<number> {};
template <> struct Build<Dice> : Gather<dice> {};
template <> struct Build<Word> : Gather<word> {};
template <> struct Build<Name> : Gather<name> {};
template <> struct Build<Call> : Gather<call> {};
template <> struct Build<Conditional> : Gather<conditional> {};
template <> struct Build<List> : Gather<items> {};
template <> struct Build<Power> : Gather<chain> {};
template <> struct Build<Expression> : Descend {};
template <class Rule> struct Build<Nested<Rule>> : Descend {};
template <class Rule> struct Build<Symbol<Rule>> : Gather<symbol> {};
template <class... Rules> struct Build<Prefixed<Rules...>> : Gather<prefixed> {};
template <class... Rules> struct Build<Chain<Rules...>> : Gather<chain> {};
// clang-format on

}  // namespace grammar

Syntax parse(const Source& source) {
  auto input = grammar::input_of(source.text);
  grammar::Reading reading{source};
  tao::pegtl::parse<grammar::Whole, grammar::Build, grammar::Report>(input, reading);
  return std::move(reading.stack.back());
}

bool is_plain_name(std::string_view text) {
  auto input = grammar::input_of(text);
  return tao::pegtl::parse<tao::pegtl::seq<grammar::PlainName, tao::pegtl::eof>>(input);
}

}  // namespace battlecalc::formula
