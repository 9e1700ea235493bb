find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

function(crumple_add_tests name)
  add_executable(${name} ${ARGN})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
  # Tests are mostly assertions, which take far longer to optimise than to run.
  target_compile_options(${name} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 ENVIRONMENT_MODIFICATION CRUMPLE_VALIDATE=set:1)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS
  support/*.cpp base/*.cpp body/*.cpp vehicle/*.cpp breakable/*.cpp world/*.cpp authoring/*.cpp app/*.cpp)
if(TARGET crumple_imgui)
  file(GLOB play CONFIGURE_DEPENDS play/*.cpp)
endif()
# It builds the private state of scenery, which a shared library hides.
if(BUILD_SHARED_LIBS)
  list(FILTER sources EXCLUDE REGEX "/breakable/invariants_test\\.cpp$")
endif()
crumple_add_tests(crumple_tests ${sources} ${play})
target_link_libraries(crumple_tests PRIVATE crumple_app rapidcheck)
target_compile_definitions(crumple_tests PRIVATE
  CRUMPLE_PROGRAM="$<TARGET_FILE:crumple>" CRUMPLE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(crumple_tests crumple)
# What these check is not in the public API.
set_source_files_properties(base/body_map_test.cpp breakable/invariants_test.cpp
  world/force_crush_test.cpp
  PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)

# The solver and the contacts with no engine. A shared library hides them.
if(NOT BUILD_SHARED_LIBS)
  file(GLOB units CONFIGURE_DEPENDS contact/*.cpp crush/*.cpp)
  crumple_add_tests(crumple_unit_tests ${units} support/bodies.cpp)
  target_include_directories(crumple_unit_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(crumple_unit_tests PRIVATE crumple::core)
endif()

file(GLOB feedback CONFIGURE_DEPENDS feedback/*.cpp sound/*.cpp)
target_sources(crumple_tests PRIVATE ${feedback})
# Some of these speak the protocol themselves, with parts of the core that a shared library hides.
if(NOT BUILD_SHARED_LIBS)
  file(GLOB net CONFIGURE_DEPENDS net/*.cpp)
  crumple_add_tests(crumple_net_tests ${net}
    support/bodies.cpp support/files.cpp support/processes.cpp support/vehicles.cpp)
  target_include_directories(crumple_net_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(crumple_net_tests PRIVATE crumple_app)
  target_compile_definitions(crumple_net_tests PRIVATE
    CRUMPLE_PROGRAM="$<TARGET_FILE:crumple>" CRUMPLE_SOURCE="${PROJECT_SOURCE_DIR}")
  add_dependencies(crumple_net_tests crumple)
endif()

crumple_add_tests(crumple_conformance_tests conformance/rigs.cpp)
target_link_libraries(crumple_conformance_tests PRIVATE crumple::conformance crumple_app)

if(NOT BUILD_SHARED_LIBS)
  include(portability/PinnedHashes.cmake)
endif()
if(CRUMPLE_INSTALL AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize")
  foreach(way IN ITEMS installed fetched)
    add_test(NAME Package.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/${way}.sh
      ${PROJECT_BINARY_DIR} "${CMAKE_PREFIX_PATH}")
  endforeach()
endif()

if(NOT MSVC AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Glm.EverySwitchWorksOrStopsTheBuild COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/glm/switches.sh
    ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR}/include "$<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>")
endif()

# The tests write the sound files that they read.
target_link_libraries(crumple_tests PRIVATE PkgConfig::sndfile)

# Jolt's target imposes its instruction set, so what includes Jolt is a program of its own.
if(TARGET crumple::jolt)
  file(GLOB jolt CONFIGURE_DEPENDS jolt/*.cpp)
  crumple_add_tests(crumple_jolt_tests ${jolt})
  target_link_libraries(crumple_jolt_tests PRIVATE crumple::jolt)
  target_compile_options(crumple_jolt_tests PRIVATE ${CRUMPLE_NO_RTTI})
endif()

if(TARGET crumple::bullet)
  crumple_add_tests(crumple_bullet_tests bullet/adapter_test.cpp)
  target_link_libraries(crumple_bullet_tests PRIVATE crumple::bullet)
endif()

# What a shipped game loads. The tests of cooking use parts of the core that a shared library hides.
crumple_add_tests(crumple_shipping_tests shaders/languages_test.cpp support/bodies.cpp support/files.cpp)
if(NOT BUILD_SHARED_LIBS)
  target_sources(crumple_shipping_tests PRIVATE cooked/cook_command_test.cpp cooked/format_test.cpp)
endif()
target_include_directories(crumple_shipping_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(crumple_shipping_tests PRIVATE crumple_app)
target_compile_definitions(crumple_shipping_tests PRIVATE CRUMPLE_SHADERS="${CRUMPLE_SHADERS}"
  CRUMPLE_PROGRAM="$<TARGET_FILE:crumple>" CRUMPLE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(crumple_shipping_tests crumple)

# Files as people and exporters write them, the limits on them, and disks that take no more.
file(GLOB files CONFIGURE_DEPENDS files/*.cpp)
crumple_add_tests(crumple_file_tests ${files} support/files.cpp)
target_link_libraries(crumple_file_tests PRIVATE crumple_app)
target_compile_definitions(crumple_file_tests PRIVATE
  CRUMPLE_PROGRAM="$<TARGET_FILE:crumple>" CRUMPLE_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(crumple_file_tests crumple)

if(TARGET crumple::c)
  add_subdirectory(c)
endif()
