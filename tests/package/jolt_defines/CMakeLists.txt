# Writes the defines that a game gets from a Jolt that was installed in the configurations BUILT.
cmake_minimum_required(VERSION 3.25)
project(JoltDefines LANGUAGES NONE)

add_library(Jolt::Jolt STATIC IMPORTED)
set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_CONFIGURATIONS "${BUILT}"
  INTERFACE_COMPILE_DEFINITIONS
    "$<$<CONFIG:Release,Distribution>:NDEBUG>;JPH_DEBUG_RENDERER;$<$<CONFIG:Debug,Release>:JPH_PROFILE_ENABLED>")
include(${PACKAGE}/Dependencies.cmake)
foreach(search RANGE 1)
  crumple_find_dependencies(jolt missing)
endforeach()
file(GENERATE OUTPUT defines
  CONTENT "$<JOIN:$<TARGET_PROPERTY:Jolt::Jolt,INTERFACE_COMPILE_DEFINITIONS>, >")
