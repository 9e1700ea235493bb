crumple_add_library(opengl atlas_texture.cpp)
target_link_libraries(crumple_opengl PRIVATE PkgConfig::epoxy)
crumple_install(opengl REQUIRES epoxy)
crumple_embed(crumple_opengl
  ${PROJECT_SOURCE_DIR}/shaders/crumple_common.glsl
  ${PROJECT_SOURCE_DIR}/shaders/crumple_bend.glsl
  ${PROJECT_SOURCE_DIR}/shaders/crumple_coat.glsl
  ${PROJECT_SOURCE_DIR}/shaders/crumple_glass.glsl
  ${PROJECT_SOURCE_DIR}/shaders/crumple_vertex.glsl
  ${PROJECT_SOURCE_DIR}/shaders/crumple_fragment.glsl)
