#include "framework/engine/state_graph.hpp"

#include <utility>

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
  void take_all(const Effort& effort, const Branches& branches) override {
    if (!needs_a_draw) graph_.record_all(node_, effort, branches, counts_);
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

[[gnu::always_inline]] inline NodeId StateGraph::note(NodeId node, StateView state) {
  if (node == nodes_.size()) nodes_.push_back({walker_->is_over(state) ? over : unexpanded});
  return node;
}

NodeId StateGraph::node_of(StateView state) { return note(states_.intern(state), state); }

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
  damages_.resize(chances.size());
  for (std::size_t branch = 0; branch < chances.size(); ++branch) {
    if (chances[branch] <= 0) continue;
    copy_state(state, next_);
    damages_[branch] = follow(branch, next_);
    successors_.push_back(node_of(next_));
  }
  nodes_[node] = {intern_move(effort, {chances, damages_, {}}, counts, choice), first_successor};
}

void StateGraph::record_all(NodeId node, const Step::Effort& effort, const Step::Branches& branches,
                            std::span<const Move::Count> counts) {
  constexpr std::size_t usual = 3;  // Nearly all of a battle's keys.
  const auto first_successor = static_cast<std::uint32_t>(successors_.size());
  const std::size_t size = state(node).size();
  const double* words = branches.states.data();
  for (const double chance : branches.chances) {
    const StateView next{std::exchange(words, words + size), size};
    if (chance <= 0) continue;
    successors_.push_back(size == usual ? note(states_.intern_of_size(next.first<usual>()), next)
                                        : node_of(next));
  }
  nodes_[node] = {counts.empty() && is_last_move(effort, branches)
                      ? last_move_
                      : intern_move(effort, branches, counts, nullptr),
                  first_successor};
}

[[gnu::always_inline]] inline bool StateGraph::is_last_move(const Step::Effort& effort,
                                                            const Step::Branches& branches) const {
  if (moves_.empty()) return false;
  const Move& last = moves_[last_move_];
  bool is_alike = last.branch_count == branches.chances.size() && last.counts == 0 && !last.choice &&
                  last.ticks == static_cast<double>(effort.ticks) && last.attacks == effort.attacks;
  for (std::size_t way = 0; is_alike && way < last.branch_count; ++way) {
    const Move::Branch& kept = branches_[last.first_branch + way];
    is_alike = kept.chance == branches.chances[way] && kept.damage == branches.damages[way];
  }
  return is_alike;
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

std::uint32_t StateGraph::intern_move(const Step::Effort& effort, const Step::Branches& all,
                                      std::span<const Move::Count> counts, const Step::Choice* choice) {
  move_key_.resize(key_stride * (2 + all.chances.size() + counts.size()));
  double* word = move_key_.data();
  const auto add_to_key = [&](double first, PerSide<double> rest) {
    *word++ = first;
    *word++ = rest.attacker;
    *word++ = rest.defender;
  };
  add_to_key(static_cast<double>(effort.ticks), effort.attacks);
  for (std::size_t way = 0; way < all.chances.size(); ++way) {
    if (all.chances[way] > 0) add_to_key(all.chances[way], all.damages[way]);
  }
  const std::size_t branches = static_cast<std::size_t>(word - move_key_.data()) / key_stride - 1;
  for (const auto& [counter, amount] : counts) add_to_key(-1, {static_cast<double>(counter), amount});
  if (choice != nullptr)
    add_to_key(-2, {static_cast<double>(choice->ways.attacker), static_cast<double>(choice->habit)});
  move_key_.resize(static_cast<std::size_t>(word - move_key_.data()));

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
