#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "framework/model/interner.hpp"
#include "framework/model/schema.hpp"

namespace battlecalc::formula {

/// Numbers each word. The first is "none".
class Words {
 public:
  Words() { add("none"); }

  std::size_t add(const std::string& word);
  std::optional<std::size_t> find(const std::string& word) const;
  const std::string& operator[](std::size_t code) const { return words_[code]; }
  std::size_t size() const { return words_.size(); }

 private:
  std::vector<std::string> words_;
  std::unordered_map<std::string, std::size_t> codes_;
};

/// Gives each word, list and record of a fight a number, so that a state holds nothing but numbers. Equal
/// ones get the same, and 0 is the word "none", the empty list and no record. A record is the list of its
/// name and its fields, and dice are a word.
class Catalog {
 public:
  static constexpr std::size_t longest_list = 1000;

  /// `known` are the words that the ruleset's formulas name.
  explicit Catalog(std::shared_ptr<const Words> known = {}) : known_(std::move(known)) {}

  /// `value` must outlive the catalog.
  double code_of(const Value& value, const Field& field);
  double code_of(const std::string& word);
  double code_of(std::span<const double> items);

  /// The value that has this code.
  Value value_of(double code, const Field& field) const;
  const std::string& word(double code) const;
  /// The word as a value of the scenario has it, which may differ in its case.
  const std::string& spelling(double code) const;
  /// Good until the catalog next grows.
  std::span<const double> items(double list) const {
    return list == 0 ? std::span<const double>{} : (*lists_)[static_cast<std::uint32_t>(list) - 1];
  }
  std::size_t bytes() const { return lists_ ? lists_->bytes() : 0; }

 private:
  std::size_t known_words() const { return known_ ? known_->size() : 1; }

  std::shared_ptr<const Words> known_;
  // Most fights have neither, and a race should not pay to make them.
  std::optional<Words> others_;
  std::optional<Interner> lists_;
  std::map<const Value*, double> codes_;
};

}  // namespace battlecalc::formula
