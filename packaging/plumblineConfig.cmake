# Gives find_package(plumbline) the target plumbline::engine. It is static, so its libraries are found too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(PkgConfig)
pkg_check_modules(RE2 QUIET IMPORTED_TARGET re2)
pkg_check_modules(GMP QUIET IMPORTED_TARGET gmpxx)
pkg_check_modules(MD QUIET IMPORTED_TARGET libmd)
if(NOT (RE2_FOUND AND GMP_FOUND AND MD_FOUND))
  set(plumbline_FOUND FALSE)
  set(plumbline_NOT_FOUND_MESSAGE "pkg-config must find re2, gmpxx and libmd")
  return()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/plumblineTargets.cmake)
