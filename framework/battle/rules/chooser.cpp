#include "framework/battle/rules/chooser.hpp"

namespace battlecalc::battle {

void Chooser::go_through_paths(Step* step) {
  random_ = nullptr;
  step_ = step;
  path_.clear();
  has_drawn = false;
  chosen = {};
  depth_ = 0;
  chance_ = 1;
}

bool Chooser::next_path() {
  while (!path_.empty() && ++path_.back().taken == path_.back().count) path_.pop_back();
  chosen = {};
  depth_ = 0;
  chance_ = 1;
  return !path_.empty();
}

std::size_t Chooser::follow(std::size_t count, double share) {
  if (depth_ == path_.size()) path_.push_back({0, count});
  chance_ *= share;
  return path_[depth_++].taken;
}

std::size_t Chooser::pick(std::span<const double> chances) {
  if (chances.size() == 1) return 0;
  if (random_ != nullptr) return random_->pick(chances);
  const std::size_t taken = follow(chances.size(), 1);
  chance_ *= chances[taken];
  return taken;
}

double Chooser::pick(const Distribution& values, std::string_view why_a_range_is_drawn) {
  const std::vector<Piece>& pieces = values.pieces();
  if (pieces.size() == 1 && pieces.front().is_point()) return pieces.front().low;
  if (random_ != nullptr) return values.pick(random_->uniform());
  const Piece& piece = pieces[follow(pieces.size(), 1)];
  chance_ *= piece.chance;
  return piece.is_point() ? piece.low : piece.low + (piece.high - piece.low) * draw(why_a_range_is_drawn);
}

std::optional<std::size_t> Chooser::choose(const Decision& decision) {
  const std::size_t count = decision.options.size();
  std::optional<std::size_t> taken;
  if (const Tactic& tactic = tactics[decision.side]) {
    taken = tactic(decision);
  } else if (random_ == nullptr) {
    taken = count > 1 ? follow(count, 1) : 0;
    Chosen& side = chosen[decision.side];
    side = {side.count * count, side.is_habit && taken == decision.habit};
  }
  if (witness && count > 1) witness(decision, taken.value_or(decision.habit));
  return taken;
}

double Chooser::draw(std::string_view why) {
  if (random_ != nullptr) return random_->uniform();
  has_drawn = true;
  // Paths that share their beginning must share its draws.
  if (depth_ == path_.size())
    path_.push_back({0, 1, step_ != nullptr ? step_->draw(why) : detail::unremarkable_draw});
  return path_[depth_++].drawn;
}

}  // namespace battlecalc::battle
