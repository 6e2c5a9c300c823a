find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(ICU_CORE REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(ODBC REQUIRED IMPORTED_TARGET odbc)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)

# The sources of reports/index.html go into the program. The scripts share one scope, in this order.
plumbline_read(markup report/web page.html)
plumbline_read(style report/web page.css tables.css scripts.css)
plumbline_read(script report/web model.js search.js elements.js lists.js sql.js answers.js topics.js overview.js cases.js findings.js rules.js main.js)
configure_file(report/web/sources.hpp.in report/web/sources.hpp @ONLY)

# So do the files that a kit is made from.
plumbline_read(recorder kit Record.java)
plumbline_read(adapter adapters JdbcAdapter.java)
plumbline_read(manual ../docs real-system.md)
configure_file(kit/sources.hpp.in kit/sources.hpp @ONLY)

# In dependency order: a folder includes only those before it.
plumbline_layers(sources support sources cases targets compare run findings report reduce kit hunt exposure listen check)
add_library(plumbline_harness STATIC ${sources})
plumbline_defaults(plumbline_harness)
plumbline_precompile(plumbline_harness)
target_include_directories(plumbline_harness PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
plumbline_prefer_archives(plumbline_harness pugixml pugixml)
plumbline_prefer_archives(plumbline_harness re2 re2)
target_link_libraries(plumbline_harness
  PUBLIC plumbline::engine plumbline::server fmt::fmt nlohmann_json::nlohmann_json PkgConfig::RE2 Threads::Threads
  PRIVATE pugixml::pugixml tomlplusplus::tomlplusplus PkgConfig::ICU_CORE PkgConfig::MD PkgConfig::ODBC ${CSV_LIBRARY})

plumbline_sources(cli_sources cli)
add_executable(plumbline ${cli_sources})
plumbline_defaults(plumbline)
plumbline_precompile(plumbline)
plumbline_prefer_archives(plumbline libedit ${EDIT_STATIC_LIBRARIES})
target_link_libraries(plumbline PRIVATE plumbline_harness CLI11::CLI11 PkgConfig::EDIT)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cases ${PROJECT_BINARY_DIR}/bundled-cases SYMBOLIC)

if(PLUMBLINE_TESTS)
  plumbline_sources(test_sources tests)
  add_executable(harness_tests ${test_sources})
  add_dependencies(harness_tests plumbline)
  plumbline_defaults(harness_tests)
  plumbline_precompile(harness_tests <catch.hpp>)
  target_compile_options(harness_tests PRIVATE -O0)
  target_compile_definitions(harness_tests PRIVATE PLUMBLINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                   PLUMBLINE_PROGRAM="$<TARGET_FILE:plumbline>")
  target_link_libraries(harness_tests PRIVATE plumbline_harness plumbline_testing)
  add_test(NAME harness COMMAND harness_tests)
  add_test(NAME kit COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/kit-check $<TARGET_FILE:plumbline>)
  set_tests_properties(kit PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

  add_subdirectory(bench)
endif()
