# A release's samples are never edited; a new sample gets a new file, and a line in SHA256SUMS.
# tests/docs runs the pages, and tests/package builds the program.
add_test(NAME frozen COMMAND sha256sum --check --quiet SHA256SUMS WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
