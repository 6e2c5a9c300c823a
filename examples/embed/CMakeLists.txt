cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

# Uses an installed Plumbline, or with -DPLUMBLINE_URL=GIT-URL fetches and builds its engine.
if(PLUMBLINE_URL)
  include(FetchContent)
  FetchContent_Declare(plumbline GIT_REPOSITORY ${PLUMBLINE_URL} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(plumbline)
else()
  find_package(plumbline 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE plumbline::engine)
