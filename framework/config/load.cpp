#include "framework/config/load.hpp"

#include "framework/config/scenario/request.hpp"

namespace battlecalc {

Fight load_fight(const std::filesystem::path& file, const Registry& registry, const LoadOptions& options) {
  const FightRequest request{.document = load_document(file, options.encoding),
                             .overrides = options.overrides};
  return read_fight(request, {registry, FileAccess::beside(file, options.encoding)}).fight;
}

Fight parse_fight(std::string_view text, const std::string& name, const Registry& registry,
                  const LoadOptions& options) {
  const FightRequest request{
      .document = parse_yaml_keeping_repeats(decode(text, options.encoding, name), name),
      .overrides = options.overrides};
  return read_fight(request, {registry}).fight;
}

}  // namespace battlecalc
