#include "framework/commands/core/request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "framework/config/keys.hpp"
#include "framework/document/names.hpp"
#include "framework/document/problems.hpp"
#include "framework/document/text.hpp"
#include "framework/model/nested_values.hpp"
#include "framework/model/read_value.hpp"

namespace battlecalc::commands {
namespace {

std::vector<const Option*> declared_options(const Command& command) {
  std::vector<const Option*> options;
  if (!command.operands.option.name.empty()) options.push_back(&command.operands.option);
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) options.push_back(&option);
  }
  return options;
}

/// A form sends an empty field where a person would leave the option out.
bool says_nothing(const Node& value) {
  return value.is_null() || (value.is_scalar() && value.text.empty()) ||
         (value.is_list() && value.children.empty());
}

/// `{attacker.attack: [1, 2]}` as `attacker.attack=1,2`. A path with no value stands alone.
Node as_assignment(const Node& pair) {
  std::string text = pair.key;
  const auto text_in = [](const Node& value) {
    return value.is_list() || value.is_map() ? flow_text(value) : text_of(value);
  };
  if (pair.is_map()) return scalar_node("", text + "=" + text_in(pair), pair.key_where);
  if (pair.is_scalar()) text += "=" + text_in(pair);
  if (pair.is_list() && pair.children.empty()) text += "=";
  for (const Node& item : pair.children) text += (&item == pair.children.data() ? "=" : ",") + text_in(item);
  return scalar_node("", std::move(text), pair.key_where);
}

}  // namespace

std::vector<Node> values_of(const Option& option, Node value, FrontEnd front_end) {
  if (!front_end.typed && says_nothing(value)) return {};
  std::vector<Node> values;
  if (option.takes == Takes::assignment && value.is_map()) {
    std::ranges::transform(value.children, std::back_inserter(values), as_assignment);
  } else if (option.repeats && value.is_list()) {
    values = std::move(value.children);
  } else {
    values.push_back(std::move(value));
  }
  if (option.takes == Takes::document) return values;

  const std::string name = front_end.spelling(option.name);
  for (Node& one : values) {
    if (!one.is_scalar()) throw BadInput(fmt::format("'{}' takes no list or map here", name), one.where);
    if (option.choices.empty()) continue;
    const Field field{
        .name = name, .type = Type::choice, .names = {option.choices.begin(), option.choices.end()}};
    one.text = read_value(field, one.text).text;
  }
  if (option.takes == Takes::flag &&
      read_value({.name = name, .type = Type::flag}, values[0].text).number == 0)
    return {};
  return values;
}

void expect_keys(const Node& map, std::span<const std::string> keys) {
  const auto all_keys = [&] { return list_in_words(keys, "and", keys.size()); };
  if (!map.is_map()) throw BadInput("expected an object with the keys " + all_keys(), map.where);
  Problems problems;
  for (const Node& child : map.children) {
    if (std::ranges::find(keys, fold_name(child.key)) != keys.end()) continue;
    const std::string suggestion = did_you_mean(child.key, keys);
    problems.add(fmt::format("unknown key {}{}", in_quotes(child.key),
                             suggestion.empty() ? "; the keys are " + all_keys() : suggestion),
                 child.key_where);
  }
  problems.throw_if_any();
}

void under_path(const std::string& path, const std::function<void()>& step) {
  const auto moved = [&](std::vector<Problem> problems) {
    for (Problem& problem : problems) problem.path = problem.path.empty() ? path : path + "." + problem.path;
    return problems;
  };
  try {
    step();
  } catch (const Refusal& refusal) {
    throw Refusal(moved(refusal.problems()));
  } catch (const BadInput& mistake) {
    throw BadInput(moved(mistake.problems()));
  }
}

Request::Request(const Command& command, Node arguments, const Caller& caller)
    : command_(command), caller_(caller) {
  const std::vector<const Option*> options = declared_options(command);
  std::vector<std::string> names;
  std::ranges::transform(options, std::back_inserter(names), &Option::name);
  expect_keys(arguments, names);

  Problems problems;
  for (Node& value : arguments.children) {
    const Option& option = **std::ranges::find(options, fold_name(value.key), &Option::name);
    problems.attempt(Location{value.where}, option.name, [&] {
      std::vector<Node> values = values_of(option, std::move(value), caller.front_end);
      if (!values.empty()) given_[option.name] = std::move(values);
    });
  }
  problems.throw_if_any();

  const Operands& operands = command.operands;
  if (nodes(operands.option.name).size() > operands.most) {
    throw BadInput(fmt::format("'{}' takes {} at most", operands.option.name, operands.most));
  }
  std::vector<std::string> missing;
  for (const Option* option : options) {
    refuse_with(option->name, option->excludes);
    if (option->required && !has(option->name)) missing.push_back(quoted(option->name));
  }
  if (missing.empty()) return;
  const std::string advice = caller.front_end.typed ? "; see 'battlecalc " + command.name + " --help'" : "";
  throw BadInput(command.name + " needs " + list_in_words(missing, "and") + advice);
}

std::span<const Node> Request::nodes(const std::string& option) const {
  const auto found = given_.find(option);
  return found != given_.end() ? found->second : std::span<const Node>{};
}

const Node* Request::node(const std::string& option) const {
  return has(option) ? &nodes(option).back() : nullptr;
}

std::vector<std::string> Request::texts(const std::string& option) const {
  std::vector<std::string> texts;
  std::ranges::transform(nodes(option), std::back_inserter(texts), &Node::text);
  return texts;
}

std::string Request::text(const std::string& option) const {
  if (has(option)) return node(option)->text;
  const std::vector<const Option*> options = declared_options(command_);
  const auto declared = std::ranges::find(options, option, &Option::name);
  return declared != options.end() ? (*declared)->default_value : "";
}

Value Request::read(const std::string& option, Field field) const {
  field.name = caller_.front_end.spelling(option);
  Value value;
  Problems problems;
  problems.attempt(has(option) ? node(option)->where : Location{}, option,
                   [&] { value = read_value(field, text(option)); });
  problems.throw_if_any();
  return value;
}

double Request::number(const std::string& option) const { return read(option, {}).number; }

std::int64_t Request::whole(const std::string& option, std::int64_t min, std::int64_t max) const {
  return static_cast<std::int64_t>(read(option, {.type = Type::whole, .min = min, .max = max}).number);
}

std::string Request::quoted(const std::string& option) const {
  const Option& operands = command_.operands.option;
  if (caller_.front_end.typed && option == operands.name) return operands.value;
  return "'" + caller_.front_end.spelling(option) + "'";
}

void Request::refuse_with(const std::string& option, const std::vector<std::string>& others) const {
  for (const std::string& other : others) {
    if (has(option) && has(other)) throw BadInput(quoted(other) + " cannot be used with " + quoted(option));
  }
}

Answer Request::answer() const {
  Answer answer = command_.answer(*this);
  answer.notes = notes_;
  return answer;
}

void Request::note(std::string_view text) const {
  notes_.emplace_back(text);
  if (caller_.listener) caller_.listener(Remark::note, text);
}

}  // namespace battlecalc::commands
