# The suite is compiled into the program that links it, with that program's own GoogleTest.
add_library(crumple_conformance INTERFACE)
add_library(crumple::conformance ALIAS crumple_conformance)
set(installed ${CMAKE_INSTALL_DATADIR}/crumple/conformance)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/tests tests/*.cpp)
foreach(name IN LISTS sources)
  target_sources(crumple_conformance INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}>
    $<INSTALL_INTERFACE:${installed}/${name}>)
endforeach()
target_include_directories(crumple_conformance INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(crumple_conformance INTERFACE crumple::core)

crumple_install(conformance)
if(CRUMPLE_INSTALL)
  install(DIRECTORY tests/ DESTINATION ${installed})
endif()
