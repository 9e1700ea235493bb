# Every declaration of the C headers, as FUNCTION(name, "parameters"), for the tests that call all.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/crumple/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX REPLACE "[ \n]+" " " text "${text}")
  string(REGEX MATCHALL "CRUMPLE_FUNCTION crumple_[a-z0-9_]+\\([^)]*\\)" declarations "${text}")
  list(TRANSFORM declarations REPLACE "CRUMPLE_FUNCTION (.*)\\( ?(.*)\\)" "FUNCTION(\\1, \"\\2\")\n")
  string(APPEND functions ${declarations})
endforeach()
file(CONFIGURE OUTPUT functions.inc CONTENT "${functions}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT TARGET crumple::bullet)
  list(FILTER sources EXCLUDE REGEX "/(bullet_table|world_test|peers_test)\\.cpp$")
endif()
crumple_add_tests(crumple_c_tests ${sources} strict_c99.c ../support/allocations.cpp)
target_include_directories(crumple_c_tests PRIVATE .. ${CMAKE_CURRENT_BINARY_DIR})
# They link the core too, to compare the two APIs.
target_link_libraries(crumple_c_tests PRIVATE
  crumple::c crumple::core $<TARGET_NAME_IF_EXISTS:crumple::bullet>)
target_compile_definitions(crumple_c_tests PRIVATE
  CRUMPLE_NM="${CMAKE_NM}" CRUMPLE_LIBRARY="$<TARGET_FILE:crumple_c>")
set_target_properties(crumple_c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
# A field that a later version put in padding would read an older caller's garbage.
if(NOT MSVC AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_source_files_properties(strict_c99.c PROPERTIES
    COMPILE_OPTIONS "-pedantic;-Wall;-Wextra;-Wpadded;-Wstrict-prototypes;-Werror")
endif()
