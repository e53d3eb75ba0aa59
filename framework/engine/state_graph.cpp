#include "framework/engine/state_graph.hpp"

namespace battlecalc {
namespace {

class ExpandingStep final : public Step {
 public:
  ExpandingStep(StateGraph& graph, NodeId node, StateView state, const std::function<void(double)>& charge,
                std::vector<Move::Count>& counts)
      : graph_(graph), node_(node), state_(state), charge_(charge), counts_(counts) {}

  double draw(std::string_view why) override {
    if (!needs_a_draw) needs_a_draw = why;
    return detail::unremarkable_draw;
  }

  void charge(double units) override {
    if (charge_) charge_(units);
  }
  void count(std::size_t counter, double amount) override { counts_.push_back({counter, amount}); }

  std::optional<std::string> needs_a_draw;

 private:
  void take(const Effort& effort, std::span<const double> chances, const Follower& follow) override {
    if (!needs_a_draw) graph_.record(node_, state_, effort, chances, follow, counts_);
  }
  void take_alike(const Effort& effort, std::span<const double> chances, const Likeness& likeness,
                  const Follower& follow) override {
    graph_.record_alike(node_, state_, effort, chances, likeness, follow, counts_);
  }
  void take_choice(const Effort& effort, const Choice& choice, const Follower& follow) override {
    if (!graph_.keeps_choices) return Step::take_choice(effort, choice, follow);
    thread_local std::vector<double> ones;
    ones.assign(choice.ways.attacker * choice.ways.defender, 1);
    if (!needs_a_draw) graph_.record(node_, state_, effort, ones, follow, counts_, &choice);
  }

  StateGraph& graph_;
  NodeId node_;
  StateView state_;
  const std::function<void(double)>& charge_;
  std::vector<Move::Count>& counts_;
};

/// States are short and seldom change in length, so this is quicker than `assign`.
inline void copy_state(StateView from, State& to) {
  if (to.size() != from.size()) [[unlikely]]
    to.resize(from.size());
  for (std::size_t word = 0; word < from.size(); ++word) to[word] = from[word];
}

// A move's key is its ticks and each side's attacks, and then each branch's chance and damage to each side,
// and then each count, and any choice, after a chance that no branch has.
constexpr std::size_t key_stride = 3;

}  // namespace

NodeId StateGraph::node_of(StateView state) {
  const NodeId node = states_.intern(state);
  if (node == nodes_.size()) nodes_.push_back({walker_->is_over(state) ? over : unexpanded});
  return node;
}

std::optional<std::string> StateGraph::expand(NodeId node) {
  copy_state(state(node), current_);
  step_counts_.clear();
  ExpandingStep step{*this, node, current_, charge_, step_counts_};
  walker_->step(current_, step);
  return std::move(step.needs_a_draw);
}

void StateGraph::record(NodeId node, StateView state, const Step::Effort& effort,
                        std::span<const double> chances, const Follower& follow,
                        std::span<const Move::Count> counts, const Step::Choice* choice) {
  const auto first_successor = static_cast<std::uint32_t>(successors_.size());
  move_key_.resize(key_stride * (2 + chances.size() + counts.size()));
  auto word = move_key_.begin();
  const auto add_to_key = [&](double first, PerSide<double> rest) {
    *word++ = first;
    *word++ = rest.attacker;
    *word++ = rest.defender;
  };
  add_to_key(static_cast<double>(effort.ticks), effort.attacks);
  for (std::size_t branch = 0; branch < chances.size(); ++branch) {
    if (chances[branch] <= 0) continue;
    copy_state(state, next_);
    add_to_key(chances[branch], follow(branch, next_));
    successors_.push_back(node_of(next_));
  }
  for (const auto& [counter, amount] : counts) add_to_key(-1, {static_cast<double>(counter), amount});
  if (choice != nullptr)
    add_to_key(-2, {static_cast<double>(choice->ways.attacker), static_cast<double>(choice->habit)});
  move_key_.erase(word, move_key_.end());
  nodes_[node] = {intern_move(successors_.size() - first_successor, counts, choice), first_successor};
}

void StateGraph::record_alike(NodeId node, StateView state, const Step::Effort& effort,
                              std::span<const double> chances, const Step::Likeness& likeness,
                              const Follower& follow, std::span<const Move::Count> counts) {
  if (likeness.kind >= moves_by_kind_.size()) moves_by_kind_.resize(2 * likeness.kind + 1, unexpanded);
  std::uint32_t& known = moves_by_kind_[likeness.kind];
  const std::uint32_t leads = leads_.intern(likeness.leads);
  if (leads == leaders_.size()) leaders_.push_back(node);
  NodeId& leader = leaders_[leads];
  if (successors(leader).size() < chances.size()) leader = node;
  if (known != unexpanded && leader != node) {
    nodes_[node] = {known, nodes_[leader].first_successor};
    return;
  }
  record(node, state, effort, chances, follow, counts);
  known = nodes_[node].move;
}

std::uint32_t StateGraph::intern_move(std::size_t branches, std::span<const Move::Count> counts,
                                      const Step::Choice* choice) {
  if (!moves_.empty() && move_keys_.holds(last_move_, move_key_)) return last_move_;
  last_move_ = move_keys_.intern(move_key_);
  if (last_move_ < moves_.size()) return last_move_;

  const auto key = std::span{move_key_}.first(key_stride * (1 + branches));
  moves_.push_back({key[0],
                    {key[1], key[2]},
                    static_cast<std::uint32_t>(branches_.size()),
                    static_cast<std::uint32_t>(branches),
                    static_cast<std::uint32_t>(counts_.size()),
                    static_cast<std::uint32_t>(counts.size())});
  if (choice != nullptr) moves_.back().choice = *choice;
  counts_.insert(counts_.end(), counts.begin(), counts.end());
  for (std::size_t i = key_stride; i < key.size(); i += key_stride)
    branches_.push_back({key[i], {key[i + 1], key[i + 2]}});
  return last_move_;
}

std::size_t StateGraph::bytes() const {
  constexpr std::size_t table_bytes = 32;
  return sizeof(double) * (states_.words() + 2 * move_keys_.words()) + sizeof(NodeId) * successors_.size() +
         (sizeof(Node) + table_bytes) * (nodes_.size() + moves_.size());
}

}  // namespace battlecalc
