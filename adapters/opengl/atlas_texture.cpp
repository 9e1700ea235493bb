#include <epoxy/gl.h>

#include <bit>

#include "crumple/opengl.h"

namespace crumple::opengl {

std::string_view common_source() {
  return
#include "crumple_common.glsl.inc"
      ;
}

std::string_view vertex_source() {
  return
#include "crumple_vertex.glsl.inc"
      ;
}

std::string_view fragment_source() {
  return
#include "crumple_fragment.glsl.inc"
      ;
}

std::string_view coat_source() {
  return
#include "crumple_coat.glsl.inc"
      ;
}

std::string_view glass_source() {
  return
#include "crumple_glass.glsl.inc"
      ;
}

std::string_view bend_source() {
  return
#include "crumple_bend.glsl.inc"
      ;
}

AtlasTexture::AtlasTexture(const Atlas& atlas) {
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D_ARRAY, name_);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16_SNORM, atlas.width(), atlas.height(), atlas_layers,
               0, GL_RGBA, GL_SHORT, nullptr);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  upload(atlas);
}

AtlasTexture::~AtlasTexture() { glDeleteTextures(1, &name_); }

void AtlasTexture::upload(const Atlas& atlas) const {
  glBindTexture(GL_TEXTURE_2D_ARRAY, name_);
  for (const AtlasUpload& slot : atlas.uploads()) {
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, slot.x, slot.y, slot.first_layer, slot.width,
                    slot.height, slot.layer_count, GL_RGBA, GL_SHORT, slot.texels.data());
  }
}

void set_slot(int location, const SlotConstants& constants) {
  glUniform4fv(location, 3, std::bit_cast<std::array<float, 12>>(constants).data());
}

}  // namespace crumple::opengl
