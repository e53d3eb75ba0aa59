# Each folder is a game, found by its name: NAME/NAME.yaml, or C++ that defines
# `Ruleset battlecalc::rulesets::NAME()`. Its YAML and CSV files are built in, so that
# `my-game/units.csv` is `battlecalc::embedded::my_game_units_csv()`. That file is a YAML game's roster.
# `upgrade.yaml` has what the upgrade step needs to know of a game that has been released.
battlecalc_layer(rulesets USES config LIBRARIES fmt::fmt INSTALLS builtin.hpp)
set_target_properties(battlecalc_rulesets PROPERTIES UNITY_BUILD_MODE GROUP)

file(GLOB tables CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.yaml */*.csv)
battlecalc_embed(battlecalc_rulesets ${CMAKE_CURRENT_SOURCE_DIR} ${tables})
foreach(table IN LISTS tables)
  string(MAKE_C_IDENTIFIER ${table} symbol)
  string(APPEND DECLARATIONS "namespace embedded { std::string_view ${symbol}(); }\n")
  string(APPEND FILES "      {\"${table}\", embedded::${symbol}},\n")
endforeach()

file(GLOB games CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(game IN LISTS games)
  string(MAKE_C_IDENTIFIER ${game} symbol)
  file(GLOB sources ${game}/*.cpp)
  set(record "\"\"")
  if("${game}/upgrade.yaml" IN_LIST tables)
    set(record "embedded::${symbol}_upgrade_yaml()")
  endif()
  if(sources)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${symbol})
    string(APPEND DECLARATIONS "namespace rulesets { Ruleset ${symbol}(); }\n")
    string(APPEND ADDITIONS "  registry.add(\"${game}\", [](const Registry&) {
    return upgrade::with_history(rulesets::${symbol}(), ${record});
  });\n")
  elseif("${game}/${game}.yaml" IN_LIST tables)
    set(units "\"\"")
    if("${game}/units.csv" IN_LIST tables)
      set(units "embedded::${symbol}_units_csv()")
    endif()
    string(APPEND ADDITIONS "  registry.add(\"${game}\", [](const Registry& others) {
    Ruleset game = compile_ruleset(embedded::${symbol}_${symbol}_yaml(), \"${game}.yaml\", others, files_of(\"${game}\"));
    return upgrade::with_history(with_units(std::move(game), ${units}), ${record}, files_of(\"${game}\"));
  }, [] { return cover_of_ruleset(embedded::${symbol}_${symbol}_yaml()); });\n")
  endif()
endforeach()

configure_file(builtin.cpp.in generated/builtin.cpp @ONLY)
target_sources(battlecalc_rulesets PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/builtin.cpp)
