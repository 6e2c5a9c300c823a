# Catch2 version 2 or 3 behind one header and one library.
find_package(Catch2 REQUIRED)
find_library(RAPIDCHECK_LIBRARY rapidcheck REQUIRED)

add_library(plumbline_testing STATIC main.cpp)
plumbline_defaults(plumbline_testing)
target_include_directories(plumbline_testing PUBLIC .)
target_link_libraries(plumbline_testing PUBLIC Catch2::Catch2 ${RAPIDCHECK_LIBRARY})
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
