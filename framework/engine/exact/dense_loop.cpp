#include <Eigen/Core>

#include "framework/engine/exact/loop.hpp"

namespace battlecalc {
namespace {

class DenseLoopSolver final : public LoopSolver {
 public:
  DenseLoopSolver(const Loop& loop, Budget& budget)
      : size_(std::ssize(loop.exits)), table_(Table::Zero(size_, size_ + 1)) {
    for (const Loop::Link& link : loop.links) table_(link.from, link.to) += link.chance;
    table_.col(size_) = Eigen::Map<const Eigen::VectorXd>{loop.exits.data(), size_};

    // Each state in turn is bypassed: a step into it becomes steps to wherever it leads.
    for (Eigen::Index state = 0; state < size_; ++state) {
      const auto onward = table_.row(state).tail(size_ - state);
      table_(state, state) = onward.sum();
      for (Eigen::Index later = state + 1; later < size_; ++later) {
        if (table_(later, state) == 0) continue;
        budget.spend(10 + static_cast<double>(size_ - state) / 2, too_loopy);
        table_.row(later).tail(size_ - state) += (table_(later, state) / table_(state, state)) * onward;
      }
    }
  }

  bool solve(std::span<double> values) override {
    Eigen::Map<Eigen::RowVectorXd> flow{values.data(), size_};
    for (Eigen::Index state = 0; state < size_; ++state) {
      const Eigen::Index later = size_ - state - 1;
      flow(state) /= table_(state, state);
      flow.tail(later) += flow(state) * table_.row(state).segment(state + 1, later);
    }
    for (Eigen::Index state = size_ - 1; state > 0; --state) {
      flow.head(state) += flow(state) * table_.row(state).head(state).cwiseQuotient(
                                            table_.diagonal().head(state).transpose());
    }
    return flow.allFinite();
  }

  bool solve_backwards(std::span<double> values) override {
    Eigen::Map<Eigen::VectorXd> totals{values.data(), size_};
    for (Eigen::Index state = 0; state < size_; ++state) {
      totals(state) /= table_(state, state);
      for (Eigen::Index later = state + 1; later < size_; ++later)
        totals(later) += table_(later, state) * totals(state);
    }
    for (Eigen::Index state = size_ - 1; state >= 0; --state) {
      for (Eigen::Index later = state + 1; later < size_; ++later)
        totals(state) += table_(state, later) / table_(state, state) * totals(later);
    }
    return totals.allFinite();
  }

 private:
  using Table = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

  Eigen::Index size_;
  Table table_;  ///< The chances from each row's state, with the exits in a last column.
};

}  // namespace

std::unique_ptr<LoopSolver> make_dense_solver(const Loop& loop, Budget& budget) {
  return std::make_unique<DenseLoopSolver>(loop, budget);
}

}  // namespace battlecalc
