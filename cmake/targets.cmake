# Settings that every target of ours shares.
function(plumbline_defaults target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLUMBLINE_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${PLUMBLINE_WERROR}>:-Werror>)
  if(NOT PLUMBLINE_ASSERTIONS)
    target_compile_definitions(${target} PRIVATE PLUMBLINE_NO_ASSERTIONS)
  endif()
  # Clang 19 warns about libstdc++ 12's own std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Parses the common standard headers once for a target with many small files.
function(plumbline_precompile target)
  if(PLUMBLINE_UNITY)
    return()
  endif()
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <functional> <map> <memory> <optional> <span> <string> <unordered_map>
    <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

# Links these libraries of a pkg-config module as archives, if they all have one, ahead of their shared forms.
# Loading a shared library takes up to a tenth of a short run. A project that embeds us chooses for itself.
function(plumbline_prefer_archives target module)
  pkg_get_variable(folder ${module} libdir)
  list(TRANSFORM ARGN REPLACE ".+" "${folder}/lib\\0.a")
  foreach(archive IN LISTS ARGN)
    if(NOT PROJECT_IS_TOP_LEVEL OR NOT EXISTS ${archive})
      return()
    endif()
  endforeach()
  target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${ARGN}>")
endfunction()

# Sets `out` to the C++ sources in the given folders of the current directory. Each folder is one
# unit of a unity build.
function(plumbline_sources out)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# The same for folders in dependency order, with a test that each includes only those before it.
function(plumbline_layers out)
  plumbline_sources(${out} ${ARGN})
  set(${out} ${${out}} PARENT_SCOPE)
  if(PLUMBLINE_TESTS)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    add_test(NAME ${name}_layers COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} "-DLAYERS=${ARGN}"
                                         -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
  endif()
endfunction()

# Sets `out` to the text of the given files of a folder, one after another. A change to any of them
# makes the next build configure again.
function(plumbline_read out folder)
  set(whole "")
  foreach(name IN LISTS ARGN)
    file(READ ${folder}/${name} text)
    string(APPEND whole "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
  endforeach()
  set(${out} "${whole}" PARENT_SCOPE)
endfunction()
