crumple_add_library(jolt body_registry.cpp build_check.cpp contact_recorder.cpp joints.cpp made_bodies.cpp
  physics.cpp queries.cpp rollback.cpp shape_tree.cpp shapes.cpp vehicle_link.cpp wheel_tester.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/JoltAdapter.cmake)
crumple_configure_jolt_adapter(crumple_jolt)

# Jolt's defines change the layout of its classes, so no one binary suits every game's Jolt. Unless
# a game is building it, the package holds the source, which is compiled in the game's build.
if(NOT PROJECT_IS_TOP_LEVEL)
  crumple_install(jolt)
elseif(CRUMPLE_INSTALL)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/crumple/jolt
    FILES_MATCHING PATTERN *.h PATTERN *.cpp PATTERN include EXCLUDE)
  get_target_property(sources crumple_jolt SOURCES)
  file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/crumple ${CMAKE_INSTALL_FULL_DATADIR})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/crumple-jolt.cmake.in crumple-jolt.cmake @ONLY)
  install(FILES ${PROJECT_SOURCE_DIR}/cmake/JoltAdapter.cmake ${CMAKE_CURRENT_BINARY_DIR}/crumple-jolt.cmake
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/crumple)
endif()
