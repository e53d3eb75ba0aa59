#pragma once

namespace battlecalc {

/// A number from 0 to 1.
class Probability {
 public:
  Probability() = default;
  /// Throws BadInput for anything further outside 0 to 1 than rounding explains.
  explicit Probability(double value);

  /// The nearest probability to `value`.
  static Probability clamped(double value);

  double value() const { return value_; }
  Probability complement() const { return Probability{1 - value_}; }

 private:
  double value_ = 0;
};

/// One of several things that may happen.
template <class T>
struct Weighted {
  double chance;
  T value;
};

}  // namespace battlecalc
