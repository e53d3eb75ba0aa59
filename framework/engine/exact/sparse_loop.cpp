#include <Eigen/SparseLU>
#include <cmath>

#include "framework/engine/exact/loop.hpp"

namespace battlecalc {
namespace {

class SparseLoopSolver final : public LoopSolver {
 public:
  explicit SparseLoopSolver(const Loop& loop) : loop_(loop), size_(std::ssize(loop.exits)) {
    std::vector<Eigen::Triplet<double>> entries;
    for (int state = 0; state < size_; ++state)
      entries.emplace_back(state, state, loop.exits[static_cast<std::size_t>(state)]);
    for (const auto& [from, to, chance] : loop.links) {
      entries.emplace_back(from, from, chance);
      entries.emplace_back(to, from, -chance);
    }
    Eigen::SparseMatrix<double> balance{size_, size_};
    balance.setFromTriplets(entries.begin(), entries.end());
    factors_.compute(balance);
  }

  bool solve(std::span<double> values) override {
    if (factors_.info() != Eigen::Success) return false;
    Eigen::Map<Eigen::VectorXd> arrivals{values.data(), size_};
    Eigen::VectorXd visits = factors_.solve(arrivals);
    constexpr int most_refinements = 6;
    for (int round = 0; round < most_refinements; ++round) {
      const Eigen::VectorXd correction = factors_.solve(imbalance(arrivals, visits));
      visits += correction;
      if (correction.lpNorm<1>() <= 1e-11 * visits.lpNorm<1>()) {
        arrivals = visits.cwiseMax(0);
        return true;
      }
    }
    return false;
  }

  bool solve_backwards(std::span<double> values) override {
    if (factors_.info() != Eigen::Success) return false;
    Eigen::Map<Eigen::VectorXd> gains{values.data(), size_};
    const Eigen::Map<const Eigen::VectorXd> exits{loop_.exits.data(), size_};
    Eigen::VectorXd totals = Eigen::VectorXd::Zero(size_);
    constexpr int most_refinements = 8;
    for (int round = 0; round < most_refinements; ++round) {
      // Neighbours' totals are close, so their differences lose no digits.
      Eigen::VectorXd shortfall = gains - exits.cwiseProduct(totals);
      for (const auto& [from, to, chance] : loop_.links)
        shortfall(from) += chance * (totals(to) - totals(from));
      const Eigen::VectorXd correction = factors_.transpose().solve(shortfall);
      totals += correction;
      if (correction.lpNorm<Eigen::Infinity>() <= 1e-12 * totals.lpNorm<Eigen::Infinity>()) {
        gains = totals;
        return true;
      }
    }
    return false;
  }

 private:
  /// What flows into each state less what flows out, with extra digits since the two nearly cancel.
  Eigen::VectorXd imbalance(const Eigen::VectorXd& arrivals, const Eigen::VectorXd& visits) const {
    const Eigen::Map<const Eigen::VectorXd> exits{loop_.exits.data(), size_};
    Eigen::Vector<long double, Eigen::Dynamic> net =
        (arrivals - exits.cwiseProduct(visits)).cast<long double>();
    for (const auto& [from, to, chance] : loop_.links) {
      const long double flow = static_cast<long double>(visits(from)) * chance;
      net(from) -= flow;
      net(to) += flow;
    }
    return net.cast<double>();
  }

  const Loop& loop_;
  Eigen::Index size_;
  Eigen::SparseLU<Eigen::SparseMatrix<double>> factors_;
};

}  // namespace

std::unique_ptr<LoopSolver> make_sparse_solver(const Loop& loop, Budget& budget) {
  // The states are about a grid of two healths, which a band as wide as one step cuts in two.
  const auto states = static_cast<double>(loop.exits.size());
  const double links_a_state = static_cast<double>(loop.links.size()) / states;
  const double separator = std::min(states / 4, std::sqrt(states) * (1 + links_a_state / 4));
  budget.spend(2000 * states + 2 * std::pow(separator, 3), too_loopy);
  return std::make_unique<SparseLoopSolver>(loop);
}

}  // namespace battlecalc
