# The core as a game on another platform adds it: with its own GLM and Highway, and with neither
# exceptions nor RTTI. check.sh gives SOURCES.
cmake_minimum_required(VERSION 3.25)
project(CrumplePortability LANGUAGES C CXX)

add_compile_options(-O2 "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_library(glm::glm INTERFACE IMPORTED)
target_include_directories(glm::glm INTERFACE ${SOURCES}/include)
foreach(option IN ITEMS HWY_ENABLE_CONTRIB HWY_ENABLE_EXAMPLES HWY_ENABLE_INSTALL HWY_ENABLE_TESTS)
  set(${option} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${SOURCES}/highway highway EXCLUDE_FROM_ALL SYSTEM)
add_library(hwy::hwy ALIAS hwy)

set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
set(CRUMPLE_STRICT ON CACHE BOOL "")
add_subdirectory(../.. crumple)

enable_testing()
include(PinnedHashes.cmake)
