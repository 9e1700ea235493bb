file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
crumple_add_library(authoring ${sources})
# Of the core's private headers it takes only settings/fields.h.
target_include_directories(crumple_authoring PRIVATE . ${PROJECT_SOURCE_DIR}/src)
# So that nlohmann's errors say where in a glTF file the wrong value is.
target_compile_definitions(crumple_authoring PRIVATE JSON_DIAGNOSTICS=1)
# Draco exports a copy of stb's functions, so stb itself must come first.
target_link_libraries(crumple_authoring PRIVATE assimp::assimp fmt::fmt meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
  PkgConfig::stb PkgConfig::draco PkgConfig::libwebp PkgConfig::sndfile)
crumple_install(authoring)
