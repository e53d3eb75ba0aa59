#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace battlecalc {

/// The value of a stat or rule. A flag is 0 or 1; a choice, word, dice or text is in `text`;
/// a named number (`forest`) has both. A record's `text` is its id or name, if it has one.
struct Value {
  double number = 0;
  std::string text;
  /// A list's items, or a record's value for each field of its kind, in order. The record `none` has none.
  std::vector<Value> items;

  Value() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Value(Number value) : number(static_cast<double>(value)) {}
  Value(const char* words) : text(words) {}
  Value(std::string words, double value = 0) : number(value), text(std::move(words)) {}

  bool operator==(const Value&) const = default;
};

/// Values by their names in the schema, in the order in which they were set.
class Stats {
 public:
  using Entry = std::pair<std::string, Value>;

  Stats() = default;
  Stats(std::initializer_list<Entry> entries) : entries_(entries) {}

  /// Null for an optional value that was left out.
  const Value* find(std::string_view name) const;
  /// Throws std::out_of_range when there is none.
  const Value& at(std::string_view name) const;
  double operator[](std::string_view name) const { return at(name).number; }
  double number_or(std::string_view name, double otherwise) const;
  bool flag(std::string_view name) const { return at(name).number != 0; }
  const std::string& text(std::string_view name) const { return at(name).text; }

  void set(std::string_view name, Value value);
  void set_all(const Stats& changes);

  bool empty() const { return entries_.empty(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }
  /// The same names and values, in any order.
  bool operator==(const Stats& other) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace battlecalc
