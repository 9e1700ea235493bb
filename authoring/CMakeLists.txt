find_package(assimp CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
# Draco exports a copy of stb's functions, so stb itself must come first.
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET stb draco libwebp sndfile)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
crumple_add_library(authoring ${sources})
target_include_directories(crumple_authoring PRIVATE .)
target_link_libraries(crumple_authoring PRIVATE assimp::assimp fmt::fmt meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus PkgConfig::codecs)

# The TOML readers in text/, for the program's own files. They are no part of the public API.
add_library(crumple_text INTERFACE)
target_include_directories(crumple_text INTERFACE .)
target_link_libraries(crumple_text INTERFACE crumple::authoring tomlplusplus::tomlplusplus)
