# Settings that every target of ours shares.
function(plumbline_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                           $<$<BOOL:${PLUMBLINE_WERROR}>:-Werror>)
  # Clang 19 warns about libstdc++ 12's own std::stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Parses the common standard headers once for a target with many small files.
function(plumbline_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <functional> <map> <memory> <optional> <span> <string> <unordered_map>
    <variant> <vector> <fmt/format.h> ${ARGN})
endfunction()

# Sets `out` to the C++ sources in the given folders of the current directory.
function(plumbline_sources out)
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${out} ${sources} PARENT_SCOPE)
endfunction()
