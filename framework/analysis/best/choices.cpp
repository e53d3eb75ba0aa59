#include "framework/analysis/best/choices.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "framework/analysis/common/budget.hpp"

namespace battlecalc {
namespace {

/// The standard distributions differ between libraries, and a seed must not.
std::size_t any_below(std::size_t end, std::mt19937_64& random) {
  return static_cast<std::size_t>(random() % end);
}

int any_count_up_to(int most, std::mt19937_64& random) {
  return 1 + static_cast<int>(any_below(static_cast<std::size_t>(most), random));
}

int count_in(const Choice& choice, std::size_t offer) {
  const auto found = std::ranges::find(choice, offer, &Purchase::offer);
  return found == choice.end() ? 0 : found->count;
}

void change_count(Choice& choice, std::size_t offer, int change) {
  auto place = std::ranges::lower_bound(choice, offer, {}, &Purchase::offer);
  if (place == choice.end() || place->offer != offer) place = choice.insert(place, {offer, 0});
  place->count += change;
  if (place->count <= 0) choice.erase(place);
}

}  // namespace

Baskets::Baskets(std::vector<Offer> offers, double budget, int most_in_all)
    : offers_(std::move(offers)), budget_(budget), most_in_all_(most_in_all) {}

double Baskets::cost_of(const Choice& choice) const { return spent_on(choice).cost; }

Baskets::Spent Baskets::spent_on(const Choice& choice) const {
  Spent spent;
  for (const auto& [offer, count] : choice)
    spent = {spent.cost + count * offers_[offer].cost, spent.slots | offers_[offer].slots,
             spent.things + count};
  return spent;
}

int Baskets::room_for(std::size_t offer, const Spent& spent) const {
  const auto& [cost, slots, most] = offers_[offer];
  if ((slots & spent.slots) != 0) return 0;
  const double fit = std::min(most, most_in_all_ - spent.things);
  return static_cast<int>(cost > 0 ? std::clamp(affordable(budget_ - spent.cost, cost), 0.0, fit) : fit);
}

bool Baskets::extend(Choice& choice, const Spent& spent, std::size_t limit,
                     std::vector<Choice>& found) const {
  // Every part of a choice is one too, so a long one shows at once that there are too many.
  if (found.size() == limit || choice.size() > static_cast<std::size_t>(std::bit_width(limit))) return false;
  found.push_back(choice);
  for (std::size_t offer = choice.empty() ? 0 : choice.back().offer + 1; offer < offers_.size(); ++offer) {
    const Offer& next = offers_[offer];
    if (next.cost > 0 && affordable(budget_ - spent.cost, next.cost) < 1) break;
    const int room = room_for(offer, spent);
    for (int count = 1; count <= room; ++count) {
      choice.push_back({offer, count});
      if (!extend(choice, {spent.cost + count * next.cost, spent.slots | next.slots, spent.things + count},
                  limit, found))
        return false;
      choice.pop_back();
    }
  }
  return true;
}

std::optional<std::vector<Choice>> Baskets::all(std::size_t limit) const {
  std::vector<Choice> found;
  Choice choice;
  return extend(choice, {}, limit, found) ? std::optional(std::move(found)) : std::nullopt;
}

void Baskets::force_in(Choice& choice, std::size_t offer, int count, std::mt19937_64& random) const {
  const int wanted = std::min(count_in(choice, offer) + count, room_for(offer, {}));
  if (wanted == 0) return;
  std::erase_if(choice, [&](const Purchase& other) {
    return other.offer == offer || (offers_[other.offer].slots & offers_[offer].slots) != 0;
  });
  while (room_for(offer, spent_on(choice)) < wanted)
    change_count(choice, choice[any_below(choice.size(), random)].offer, -1);
  change_count(choice, offer, wanted);
}

void Baskets::fill_up(Choice& choice, std::mt19937_64& random) const {
  constexpr std::size_t most_tries = 200;
  for (std::size_t tries = std::min(most_tries, 3 * offers_.size()); tries > 0; --tries) {
    const std::size_t offer = any_below(offers_.size(), random);
    const int room =
        std::min(room_for(offer, spent_on(choice)), offers_[offer].most - count_in(choice, offer));
    if (room > 0) change_count(choice, offer, any_count_up_to(room, random));
  }
}

Choice Baskets::any(std::mt19937_64& random) const {
  Choice choice;
  fill_up(choice, random);
  return choice;
}

Choice Baskets::near(Choice choice, std::mt19937_64& random) const {
  constexpr int most_changes = 3;
  for (int changes = any_count_up_to(most_changes, random); changes > 0; --changes) {
    if (!choice.empty() && any_below(4, random) == 0) {
      const Purchase dropped = choice[any_below(choice.size(), random)];
      change_count(choice, dropped.offer, -any_count_up_to(dropped.count, random));
    } else {
      // Small steps are the more likely, so that an army's counts can settle.
      const std::size_t offer = any_below(offers_.size(), random);
      force_in(choice, offer, any_count_up_to(any_count_up_to(1 + room_for(offer, {}) / 2, random), random),
               random);
    }
  }
  if (any_below(2, random) == 0) fill_up(choice, random);
  return choice;
}

std::vector<Choice> Baskets::neighbours(const Choice& choice, std::mt19937_64& random) const {
  std::vector<Choice> found;
  for (const Purchase& purchase : choice) change_count(found.emplace_back(choice), purchase.offer, -1);
  for (std::size_t offer = 0; offer < offers_.size(); ++offer)
    force_in(found.emplace_back(choice), offer, 1, random);
  return found;
}

}  // namespace battlecalc
