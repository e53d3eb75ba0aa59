#include "framework/config/scenario/let.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "framework/chance/distribution.hpp"
#include "framework/config/keys.hpp"
#include "framework/config/limits.hpp"
#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/formula/standalone.hpp"
#include "framework/model/fields.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc {
namespace {

bool starts_a_formula(const Node& node) { return node.is_scalar() && trim(node.text).starts_with('='); }

StandaloneFormula compile_after_sign(Node node, const Lets& lets) {
  node.text[node.text.find('=')] = ' ';  // So that each column stays where it is.
  if (trim(node.text).empty())
    throw BadInput("a formula has to follow the =, as in '= 20 + 8 * level'", node.where);
  std::vector<Field> names = lets.fields;
  for (Field& name : names) name.type = name.type == Type::whole ? Type::real : name.type;
  return {node, std::move(names)};
}

/// A formula's result, held to all that a typed value would be.
Value as_value_of(const Field& field, const Value& result, Type type) {
  const double number = snap_to_whole(result.number);
  const std::string text = type == Type::text ? result.text : fmt::format("{:.15g}", number);
  if (type == Type::real && field.type == Type::whole && number != std::floor(number)) {
    throw BadInput(fmt::format(
        "the formula gives {:.6g} for '{}', which must be whole; put floor() or round() around it", number,
        field.name));
  }
  try {
    return read_value(field, text);
  } catch (const Refusal&) {
    throw;
  } catch (const BadInput&) {
    throw BadInput(fmt::format("the formula gives {} for '{}', which must be {}", printable(text), field.name,
                               describe_values(field)));
  }
}

/// A list or record as a tree, though it may have been typed as text.
Node tree_of(const Node& node) {
  const bool is_flow =
      node.is_scalar() && has_brackets(trim(node.text)) && node.text.find('=') != std::string::npos;
  return is_flow ? parse_flow(node) : node;
}

void find_formulas(Node& node, std::vector<Node*>& formulas) {
  if (starts_a_formula(node)) formulas.push_back(&node);
  for (Node& child : node.children) find_formulas(child, formulas);
}

std::vector<Node*> formulas_in(Node& tree) {
  std::vector<Node*> formulas;
  find_formulas(tree, formulas);
  return formulas;
}

/// Each formula within a list or record gives the text that stands in its place.
ValueFormula read_formulas_within(const Field& field, Node tree, const Lets& lets) {
  std::vector<StandaloneFormula> formulas;
  for (const Node* node : formulas_in(tree)) formulas.push_back(compile_after_sign(*node, lets));
  return {tree.is_scalar() ? std::string(trim(tree.text)) : flow_text(tree),
          [field, tree, formulas](const Stats& values) {
            Node filled = tree;
            auto formula = formulas.begin();
            for (Node* node : formulas_in(filled)) {
              node->text = as_value_of({field.name, Type::text}, (*formula)(values), formula->type()).text;
              ++formula;
            }
            return read_value(field, filled);
          }};
}

/// A `let` has the type that its value shows.
Field field_for(const std::string& name, const std::string& text) {
  Field field{.name = name, .type = Type::text};
  if (parse_number(text)) {
    field.type = text.find('.') == std::string::npos && std::floor(*parse_number(text)) == parse_number(text)
                     ? Type::whole
                     : Type::real;
  } else if (text.ends_with('%')) {
    field = {.name = name, .type = Type::fraction, .min = -max_stat, .max = max_stat};
  } else if (fold_name(text) == "true" || fold_name(text) == "false") {
    field.type = Type::flag;
  } else if (text.empty() || (is_digit(text.front()) && text.find(',') != std::string::npos)) {
    field.type = Type::real;  // Which says what is wrong with it.
  }
  return field;
}

void add_let(Lets& lets, const Node& node) {
  const std::string name = fold_name(node.key);
  const auto is_of_a_name = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || is_digit(letter) || letter == '_';
  };
  if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_of_a_name))
    throw BadInput(in_quotes(node.key) + " cannot stand in a formula; a name has a to z, digits and _",
                   node.key_where);
  Field field = field_for(name, text_of(node));
  ValueFormula formula;
  if (starts_a_formula(node)) {
    field.type = compile_after_sign(node, lets).type();
    formula = read_formula(field, node, lets);
  }
  lets.values.set(name, formula.value ? formula.value(lets.values) : read_value(field, node.text));
  lets.fields.push_back(std::move(field));
  lets.formulas.push_back(std::move(formula));
}

}  // namespace

Lets read_lets(const Node& let) {
  if (!let.is_map() && !let.is_null())
    throw BadInput("'let' is a map of names, as in 'let: {level: 5}'", let.start());
  if (let.children.size() > max_lets)
    throw Refusal(fmt::format("'let' has more names than the limit of {}", max_lets), let.start());
  Lets lets;
  Problems problems;
  for (const Node& node : let.children) {
    // A later one may rest on this, and would only add to the confusion.
    if (!problems.attempt(node.where, "let." + fold_name(node.key), [&] { add_let(lets, node); })) break;
  }
  problems.throw_if_any();
  return lets;
}

bool is_formula(const Field& field, const Node& node) {
  if (!is_nested(field)) return field.type != Type::text && starts_a_formula(node);
  Node tree = tree_of(node);
  return !formulas_in(tree).empty();
}

std::string holds_formulas(const Field& field) {
  return fmt::format("'{}' holds a formula, so give the whole of it, or change the formula's 'let'",
                     field.name);
}

ValueFormula read_formula(const Field& field, const Node& node, const Lets& lets) {
  if (is_nested(field)) return read_formulas_within(field, tree_of(node), lets);
  return {std::string(trim(node.text)),
          [field, formula = compile_after_sign(node, lets)](const Stats& values) {
            return as_value_of(field, formula(values), formula.type());
          }};
}

}  // namespace battlecalc
