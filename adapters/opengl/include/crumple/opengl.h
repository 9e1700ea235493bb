#pragma once
/// Everything here but the shader sources needs a current OpenGL 3.3 context.

#include <string_view>

#include "crumple/atlas.h"

namespace crumple::opengl {

/// The GLSL includes. Put the common one after `#version`, and then the stage's own.
std::string_view common_source();
std::string_view vertex_source();
std::string_view fragment_source();
/// Paint wear and dirt, for the fragment stage.
std::string_view coat_source();
/// Cracked glass, for the fragment stage. Put it after the coat's.
std::string_view glass_source();
/// Bent trunks and poles, for the vertex stage. It needs no other include.
std::string_view bend_source();

/// The atlas as a `GL_TEXTURE_2D_ARRAY`, for the includes' `sampler2DArray`.
class AtlasTexture {
 public:
  /// Make it in the atlas's first frame, which it uploads, and again when `atlas.*` settings
  /// change.
  explicit AtlasTexture(const Atlas& atlas);
  AtlasTexture(const AtlasTexture&) = delete;
  AtlasTexture& operator=(const AtlasTexture&) = delete;
  ~AtlasTexture();

  /// Sends this frame's changed slots, so call it for every frame of the atlas. It leaves the
  /// texture bound to the active unit, and expects the default pixel-unpacking state.
  void upload(const Atlas& atlas) const;
  unsigned name() const { return name_; }

 private:
  unsigned name_ = 0;
};

/// Sets a `uniform vec4 NAME[3]` of the current program, for `crumple_slot(NAME)`.
void set_slot(int location, const SlotConstants& constants);

}  // namespace crumple::opengl
