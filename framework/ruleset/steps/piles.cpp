#include <fmt/format.h>

#include <optional>
#include <string>

#include "framework/document/names.hpp"
#include "framework/document/text.hpp"
#include "framework/ruleset/steps/step_reader.hpp"

namespace battlecalc::reading {

void read_draw(StepReader& reader, const Node& value, const Section& /*step*/) {
  Compilation& compilation = reader.compilation;
  if (!value.is_map())
    return reader.mistake("'draw' is a map, as in {from: self.deck, into: self.hand, count: 5}",
                          value.start());
  const Section draw{value, "'draw'", keys_of("draw"), compilation};
  const Node* from = draw.required("from");
  if (from == nullptr) return;
  const std::size_t mistakes = compilation.problems.size();
  const Shape shape = reader.bind(reader.written(*from), {Kind::list}).expr().shape;
  if (draw["into"] == nullptr && draw["name"] == nullptr)
    reader.mistake("'draw' needs 'into' or 'name'", value.where);
  if (compilation.problems.size() > mistakes || !shape.item) return;
  const std::string pile = fold_name(from->text);
  const auto set = [&](const Node& place, const std::string& formula) {
    reader.set(fold_name(place.text), reader.written(formula), place.where);
  };

  std::string name;
  if (const Node* named = draw["name"]) {
    const Node key{.key = named->text, .key_where = named->where};
    name = reader.let(reader.bind(reader.written(fmt::format("item({}, 0)", pile)), StepReader::any_value),
                      compilation.name_of(key));
  }
  const Steps one = reader.block([&] {
    if (const Node* refill = draw["refill"]) {
      reader.add_if(fmt::format("count_of({}) == 0", pile), [&] {
        reader.set(pile, reader.written(*refill), from->where);
        // A bag is refilled from what never changes, and a deck from a pile that this empties.
        const std::string last = fold_name(refill->text.substr(refill->text.rfind('.') + 1));
        if (compilation.status_named(last)) set(*refill, "[]");
      });
    }
    reader.add_if(fmt::format("count_of({}) > 0", pile), [&] {
      const std::string card =
          reader.let(reader.bind(reader.written(fmt::format("one_of({})", pile)), StepReader::any_value));
      reader.add(steps::say({"draws ", ""}, {reader.term(card)}, Whom::self));
      set(*from, fmt::format("{} - {}", pile, card));
      if (const Node* into = draw["into"]) set(*into, fmt::format("{} + {}", fold_name(into->text), card));
      if (!name.empty()) reader.set(name, card);
    });
  });
  const std::optional<Term> count = reader.term(draw["count"], StepReader::any_number);
  reader.add(count ? steps::repeat(*count, one) : one);
}

}  // namespace battlecalc::reading
