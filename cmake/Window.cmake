# Finds SDL2 and Dear ImGui, and builds ImGui's backends for them as crumple_imgui, if all are there.

find_package(SDL2 CONFIG QUIET)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
# Debian ships the backends' sources as documentation. Where that is left out, ./dev unpacks them.
find_path(CRUMPLE_IMGUI_BACKENDS imgui_impl_sdl.cpp
  PATHS /usr/share/doc/libimgui-dev/examples/backends ${PROJECT_SOURCE_DIR}/.deps/imgui
  DOC "The folder of Dear ImGui's backends")

if(TARGET SDL2::SDL2 AND imgui_FOUND AND CRUMPLE_IMGUI_BACKENDS)
  add_library(crumple_imgui STATIC
    ${CRUMPLE_IMGUI_BACKENDS}/imgui_impl_sdl.cpp ${CRUMPLE_IMGUI_BACKENDS}/imgui_impl_opengl3.cpp)
  list(GET imgui_INCLUDE_DIRS 0 imgui_headers)
  target_include_directories(crumple_imgui SYSTEM PUBLIC ${imgui_headers}/backends)
  target_link_libraries(crumple_imgui PUBLIC PkgConfig::imgui SDL2::SDL2 PkgConfig::epoxy)
  # Epoxy loads OpenGL for the backend too, in place of the backend's own loader.
  target_compile_definitions(crumple_imgui PRIVATE IMGUI_IMPL_OPENGL_LOADER_CUSTOM)
  target_compile_options(crumple_imgui PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/FI,-include>epoxy/gl.h)
  set_target_properties(crumple_imgui PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
else()
  message(WARNING "SDL2, Dear ImGui or its backends were not found, so there is no crumple play.")
endif()
