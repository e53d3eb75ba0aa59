battlecalc_layer(web USES commands)
target_compile_definitions(battlecalc_web PRIVATE BATTLECALC_WEB=$<BOOL:${BATTLECALC_WEB}>)
if(NOT BATTLECALC_WEB)
  return()
endif()

find_program(NODE_PROGRAM node)
find_program(NPM_PROGRAM npm)
if(NOT NODE_PROGRAM OR NOT NPM_PROGRAM)
  message(FATAL_ERROR "The web page needs Node.js and npm. Install them, or pass -DBATTLECALC_WEB=OFF.")
endif()

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH web)
set(manifests ${web}/package.json ${web}/package-lock.json)
add_custom_command(OUTPUT packages.stamp
  COMMENT "Installing the web page's libraries"
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM_PROGRAM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests} VERBATIM)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/*)
# The editor shows some pages of the manual.
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT page.html report.html
  COMMENT "Bundling the web page"
  # Node.js looks for libraries beside the script, so it runs from a copy.
  COMMAND ${CMAKE_COMMAND} -E copy ${web}/bundle.js .
  COMMAND ${NODE_PROGRAM} bundle.js ${web}/src
  DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/packages.stamp ${web}/bundle.js ${web}/tsconfig.json ${page_sources} ${manual}
  VERBATIM)

battlecalc_embed(battlecalc_web ${CMAKE_CURRENT_BINARY_DIR} page.html report.html)
