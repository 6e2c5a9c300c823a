cmake_minimum_required(VERSION 3.25)
project(plumbline VERSION 0.1.0 LANGUAGES CXX)

option(PLUMBLINE_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(PLUMBLINE_UNITY "Compile each folder as one unit, which is much faster from clean" ON)
option(PLUMBLINE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")  # Assertions stay on: they catch our own bugs.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd)

include(cmake/targets.cmake)
if(PLUMBLINE_TESTS)
  enable_testing()
  add_subdirectory(testing)
endif()
add_subdirectory(engine)
add_subdirectory(harness)
