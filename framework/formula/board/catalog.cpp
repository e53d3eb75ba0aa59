#include "framework/formula/board/catalog.hpp"
#include <algorithm>
#include <tuple>

#include "framework/document/names.hpp"

namespace battlecalc::formula {

std::size_t Words::add(const std::string& word) {
  const auto [place, is_new] = codes_.try_emplace(word, words_.size());
  if (is_new) words_.push_back(word);
  return place->second;
}

std::optional<std::size_t> Words::find(const std::string& word) const {
  const auto found = codes_.find(word);
  return found == codes_.end() ? std::nullopt : std::optional{found->second};
}

double Catalog::code_of(const std::string& word) {
  if (const auto code = known_ ? known_->find(word) : std::nullopt) return static_cast<double>(*code);
  if (!others_) others_.emplace();
  const std::size_t code = others_->add(word);
  return static_cast<double>(code == 0 ? 0 : known_words() - 1 + code);
}

double Catalog::code_of(std::span<const double> items) {
  if (items.empty()) return 0;
  if (!lists_) lists_.emplace();
  return 1 + lists_->intern(items);
}

double Catalog::code_of(const Value& value, const Field& field) {
  if (field.type <= Type::flag) return value.number;
  if (field.type == Type::choice && known_) {
    if (const auto code = known_->find(value.text)) return static_cast<double>(*code);
  }
  if (field.type == Type::dice) return code_of(value.text);
  if (field.type < Type::list) return codes_[&value] = code_of(fold_name(value.text));
  if (const auto known = codes_.find(&value); known != codes_.end()) return known->second;

  std::vector<double> items;
  if (field.type == Type::record && !value.items.empty())
    items.push_back(code_of(value.text.empty() ? field.record->name : fold_name(value.text)));
  for (std::size_t index = 0; index < value.items.size(); ++index)
    items.push_back(code_of(value.items[index], field.item ? *field.item : field.record->fields[index]));
  return codes_[&value] = code_of(items);
}

Value Catalog::value_of(double code, const Field& field) const {
  if (field.type <= Type::flag) return code;
  if (field.type < Type::list) return field.type == Type::dice && code == 0 ? "0" : word(code);
  std::span<const double> parts = items(code);
  Value value;
  if (field.type == Type::record && !parts.empty())
    std::tie(value.text, parts) = std::pair{word(parts[0]), parts.subspan(1)};
  for (const double part : parts)
    value.items.push_back(
        value_of(part, field.item ? *field.item : field.record->fields[value.items.size()]));
  return value;
}

const std::string& Catalog::spelling(double code) const {
  const auto has_it = [&](const auto& each) { return each.second == code && each.first->items.empty(); };
  const auto given = std::ranges::find_if(codes_, has_it);
  return given != codes_.end() && code >= static_cast<double>(known_words()) ? given->first->text
                                                                             : word(code);
}

const std::string& Catalog::word(double code) const {
  static const Words just_none;
  const auto index = static_cast<std::size_t>(code);
  if (index >= known_words()) return (*others_)[index + 1 - known_words()];
  return (known_ ? *known_ : just_none)[index];
}

}  // namespace battlecalc::formula
