# Compiles each FILE into TARGET as `std::string_view battlecalc::embedded::SYMBOL()`, where SYMBOL is its path from
# FOLDER as a C identifier.
function(battlecalc_embed target folder)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded.cpp)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DFILES=${ARGN}" -DOUTPUT=${source}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${paths} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM)
  battlecalc_generate_first(${target} files ${source})
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
  target_sources(${target} PRIVATE ${source})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(functions "")
  foreach(file IN LISTS FILES)
    file(READ ${FOLDER}/${file} text)
    string(MAKE_C_IDENTIFIER ${file} symbol)
    string(APPEND functions "std::string_view ${symbol}() { return R\"battlecalc(${text})battlecalc\"; }\n")
  endforeach()
  file(WRITE ${OUTPUT} "#include <string_view>\nnamespace battlecalc::embedded {\n${functions}}\n")
endif()
