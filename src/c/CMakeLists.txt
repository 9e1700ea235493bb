file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(crumple_c SHARED ${sources})
add_library(crumple::c ALIAS crumple_c)
crumple_configure(crumple_c)
target_include_directories(crumple_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ..)
target_link_libraries(crumple_c PRIVATE crumple::core)
# The API only grows, so the SOVERSION never changes. A user of it needs no C++.
set_target_properties(crumple_c PROPERTIES
  SOVERSION 1
  DEFINE_SYMBOL CRUMPLE_BUILDING_C
  INTERFACE_COMPILE_FEATURES c_std_99
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

if(MSVC)
  target_compile_options(crumple_c PRIVATE /GR-)
else()
  target_compile_options(crumple_c PRIVATE -fno-exceptions -fno-rtti)
endif()

# Visibility alone would still export the core, Highway and the standard library's templates.
if(APPLE)
  target_link_options(crumple_c PRIVATE "LINKER:-exported_symbol,_crumple_*")
elseif(NOT WIN32)
  target_link_options(crumple_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

crumple_install(c REQUIRES)
