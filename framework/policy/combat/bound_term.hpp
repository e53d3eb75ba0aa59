#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <optional>
#include <vector>

#include "framework/policy/combat/lineup.hpp"

namespace battlecalc::combat {

/// Whom something is made ready for: the units of one entry, in one wave.
struct Owner {
  const Lineup* lineup;
  int wave;
  std::size_t entry;

  detail::Binding against(std::size_t target) const;
  /// The entries of one side that have units in this wave.
  std::vector<std::size_t> entries_of(Side side) const;
  Side side() const { return lineup->entries[entry].side; }
};

/// A term made ready for its owner: a constant where it can be, and else code for each entry of a target.
class BoundTerm {
 public:
  /// Lately seen values of a term that reads only its target's health, as many that choose a target do.
  class ByHealth {
   public:
    struct Known {
      double health = NAN;
      double value = 0;
    };

    Known& place_of(double health) {
      return known_[static_cast<std::size_t>(static_cast<int>(std::min(health, 1e9))) % known_.size()];
    }

   private:
    std::array<Known, 64> known_;
  };

  struct Version {
    std::optional<double> constant{};
    std::unique_ptr<detail::Code> code{};  ///< With neither, the term itself must be asked.
    detail::Reads reads{};
    bool rolls = false;
    std::optional<Distribution> distribution{};  ///< Kept for a roll that reads no state.
    std::unique_ptr<ByHealth> by_health{};
  };

  explicit BoundTerm(double constant = 0) : constant_(constant) {}
  /// `otherwise` stands for a term that is not given. The term's `target` is of the side `targets`.
  BoundTerm(const Term* term, double otherwise, const Owner& owner, Side targets);

  bool is_constant() const { return term_ == nullptr; }
  bool is(double value) const { return is_constant() && constant_ == value; }
  double constant() const { return constant_; }
  /// Null only if it was not given.
  const Term* source() const { return source_; }

  /// Of one that is not a constant.
  Version& against(std::size_t target) {
    Version* known = versions_[varies_by_target_ ? target : 0].get();
    return known != nullptr ? *known : add_version(target);
  }
  /// Against any target.
  detail::Reads reads();
  bool rolls();

 private:
  Version& add_version(std::size_t target);
  Version version_for(std::size_t target) const;

  const Term* term_ = nullptr;
  double constant_ = 0;
  bool varies_by_target_ = false;
  std::vector<std::unique_ptr<Version>> versions_;
  const Term* source_ = nullptr;
  Owner owner_{};
  Side targets_ = Side::attacker;
};

}  // namespace battlecalc::combat
