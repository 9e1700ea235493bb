#include "render/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "crumple/opengl.h"
#include "render/canvas.h"
#include "render/sky.h"

namespace crumple::app {
namespace {

constexpr std::string_view surface_vertex =
#include "surface.vert.inc"
    ;
constexpr std::string_view surface_fragment =
#include "surface.frag.inc"
    ;
constexpr std::string_view lighting =
#include "lighting.glsl.inc"
    ;
constexpr std::string_view backdrop_vertex =
#include "backdrop.vert.inc"
    ;
constexpr std::string_view backdrop_fragment =
#include "backdrop.frag.inc"
    ;

void draw_mesh(const Draw& draw, const Program& program) {
  program.set("to_world", draw.to_world);
  if (draw.slot.contents != 0.0F) opengl::set_slot(program.location("slot_constants"), draw.slot);
  draw.model->draw(draw.mesh);
}

/// Whether all of a mesh lies beyond one side of the picture, allowing a metre for its dents.
bool is_out_of_sight(const Draw& draw, const glm::mat4& to_clip) {
  const Box box =
      draw.model->bounds(draw.mesh).grown(draw.slot.has(SlotConstants::dented) ? 1.0F : 0.0F);
  const glm::mat4 rows = glm::transpose(to_clip * draw.to_world);
  for (int side = 0; side < 6; ++side) {
    const glm::vec4 plane = rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.0F : -1.0F);
    const float furthest =
        glm::dot(Vec3(plane), box.centre()) + 0.5F * glm::dot(glm::abs(Vec3(plane)), box.size());
    if (furthest + plane.w < 0.0F) return true;
  }
  return false;
}

template <typename Wanted>
std::vector<const Draw*> in_sight(std::span<const Draw> draws, const glm::mat4& to_clip,
                                  const Wanted& is_wanted) {
  std::vector<const Draw*> seen;
  for (const Draw& draw : draws) {
    if (is_wanted(draw) && !is_out_of_sight(draw, to_clip)) seen.push_back(&draw);
  }
  return seen;
}

bool is_see_through(const Draw& draw) { return draw.model->is_see_through(draw.mesh); }

float distance_of(const Draw* draw, Vec3 eye) {
  return glm::distance(
      Vec3(draw->to_world * glm::vec4(draw->model->bounds(draw->mesh).centre(), 1)), eye);
}

}  // namespace

glm::mat4 View::to_clip(float aspect) const {
  const float near_plane = std::clamp(0.1F * glm::distance(eye, target), 0.05F, 2.0F);
  return glm::translate(glm::mat4(1.0F), {shift, 0, 0}) *
         glm::perspective(field, aspect, near_plane, 1000.0F + glm::distance(eye, target)) *
         glm::lookAt(eye, target, up);
}

Renderer::ShadowMap::ShadowMap(int texels) : side(texels) {
  glBindTexture(GL_TEXTURE_2D, depths);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Renderer::Renderer(Quality quality)
    : quality_(quality),
      backdrop_({backdrop_vertex}, {fmt::format("#define FAST {:d}\n", quality == Quality::low),
                                    lighting, backdrop_fragment}),
      sky_(make_sky()),
      sun_shadow_(quality == Quality::low ? 512 : 2048) {}

const Program& Renderer::program_for(const Draw& draw, bool depth_only) {
  const bool is_fast = quality_ == Quality::low;
  const authoring::Material& material = draw.model->material(draw.mesh);
  const bool is_matt = is_fast && draw.slot.contents == 0.0F && material.roughness >= 0.7F &&
                       material.metallic == 0.0F && material.clearcoat == 0.0F;
  const auto maps = static_cast<int>(draw.model->maps_of(draw.mesh));
  // A software renderer takes a second over each program, so there are few kinds.
  const bool is_damaged = draw.slot.has(SlotConstants::dented | SlotConstants::worn);
  std::array<int, 5> key{is_damaged, draw.slot.has(SlotConstants::dirty),
                         draw.model->is_cut_out(draw.mesh), is_matt,
                         is_matt || (is_fast && draw.ground_layer < 0) ? std::min(maps, 1) : maps};
  if (depth_only) key = {draw.slot.has(SlotConstants::dented), 0, 0, 0, -1};
  if (const auto found = programs_.find(key); found != programs_.end()) return found->second;

  const std::string definitions = fmt::format(
      "#define DAMAGED {}\n#define DIRTY {}\n#define CUT_OUT {}\n#define MATT {}\n#define MAPS "
      "{}\n#define FAST {:d}\n",
      key[0], key[1], key[2], key[3], key[4], is_fast);
  const Program::Sources vertex{definitions, opengl::common_source(), opengl::vertex_source(),
                                surface_vertex};
  const Program::Sources shaded{
      definitions, opengl::common_source(), opengl::fragment_source(), opengl::coat_source(),
      lighting,    surface_fragment};
  const Program::Sources blank{"void main() {}"};
  return programs_.try_emplace(key, vertex, depth_only ? blank : shaded).first->second;
}

void Renderer::draw_depths(std::span<const Draw* const> draws, GLuint atlas,
                           const glm::mat4& to_clip) {
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  const Program* in_use = nullptr;
  for (const Draw* draw : draws) {
    const Program& program = program_for(*draw, true);
    if (std::exchange(in_use, &program) != &program) {
      program.use();
      program.set("to_clip", to_clip);
      program.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, atlas);
    }
    draw_mesh(*draw, program);
  }
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

glm::mat4 Renderer::fill(const ShadowMap& map, std::span<const Draw> draws, GLuint atlas,
                         Vec3 centre, float reach, Vec3 light) {
  // Moving the map by whole texels keeps the edges of shadows from crawling.
  const glm::mat4 turn = glm::lookAt(Vec3(0.0F), -light, any_across(light));
  const float texel = 2.0F * reach / static_cast<float>(map.side);
  const Vec3 at = glm::round(Mat3(turn) * centre / texel) * texel;
  const glm::mat4 to_clip = glm::ortho(at.x - reach, at.x + reach, at.y - reach, at.y + reach,
                                       -at.z - 3.0F * reach, -at.z + 3.0F * reach) *
                            turn;
  glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
  glViewport(0, 0, map.side, map.side);
  glClear(GL_DEPTH_BUFFER_BIT);
  const auto casts = [](const Draw& draw) {
    return draw.casts_shadow && draw.ground_layer < 0 && !is_see_through(draw);
  };
  draw_depths(in_sight(draws, to_clip, casts), atlas, to_clip);
  return glm::scale(glm::translate(glm::mat4(1.0F), Vec3(0.5F)), Vec3(0.5F)) * to_clip;
}

void Renderer::draw_backdrop(const View& view, const glm::mat4& to_clip) const {
  backdrop_.use();
  backdrop_.set("from_clip", glm::inverse(glm::translate(to_clip, view.eye)));
  backdrop_.bind("sky", 1, GL_TEXTURE_CUBE_MAP, sky_);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::draw(std::span<const Draw> draws, GLuint atlas, const View& view, int width,
                    int height) {
  GLint target = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  const bool is_fine = quality_ == Quality::high;
  const float sky_reach = std::min(view.reach, 12.0F);
  const glm::mat4 to_sun = fill(sun_shadow_, draws, atlas, view.target, view.reach, view.sun);
  const glm::mat4 to_sky =
      is_fine ? fill(sky_shadow_, draws, atlas, view.target, sky_reach, {0, 1, 0}) : to_sun;

  glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(target));
  glViewport(0, 0, width, height);
  glClear(GL_DEPTH_BUFFER_BIT);
  const glm::mat4 to_clip = view.to_clip(static_cast<float>(width) / static_cast<float>(height));
  const Program* in_use = nullptr;
  const auto shade = [&](const Draw& draw) {
    const Program& program = program_for(draw, false);
    if (std::exchange(in_use, &program) != &program) {
      program.use();
      program.set("to_clip", to_clip);
      program.set("eye", view.eye);
      program.set("sun", view.sun);
      program.set("reach", view.reach);
      program.set("sky_reach", sky_reach);
      program.set("to_sun_shadow", to_sun);
      program.set("to_sky_shadow", to_sky);
      program.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, atlas);
      program.bind("sky", 1, GL_TEXTURE_CUBE_MAP, sky_);
      program.bind("sun_shadow", 2, GL_TEXTURE_2D, sun_shadow_.depths);
      program.bind("sky_shadow", 3, GL_TEXTURE_2D, sky_shadow_.depths);
    }
    draw.model->set_material(draw.mesh, program, 4);
    if (draw.colour) program.set("colour", glm::vec4(*draw.colour, 1.0F));
    program.set("is_see_through", is_see_through(draw) ? 1 : 0);
    program.set("wrinkles", draw.wrinkles ? 1.0F : 0.0F);
    program.set("painted", draw.is_painted ? 1.0F : 0.0F);
    program.set("coat_point",
                glm::vec4(draw.coat_point.value_or(Vec3(0.0F)), draw.coat_point ? 1 : 0));
    draw_mesh(draw, program);
  };

  // A car is mostly hidden behind itself, and its depths first save shading all that.
  const auto is_solid = [](const Draw& draw) {
    return !is_see_through(draw) && draw.ground_layer < 0;
  };
  const auto hides = [&](const Draw& draw) {
    return is_solid(draw) && !draw.model->is_cut_out(draw.mesh);
  };
  draw_depths(in_sight(draws, to_clip, hides), atlas, to_clip);
  std::vector<const Draw*> solid = in_sight(draws, to_clip, is_solid);
  std::ranges::stable_sort(solid, {}, [&](const Draw* draw) { return &program_for(*draw, false); });
  for (const Draw* draw : solid) shade(*draw);

  // The ground's layers lie in one plane, so each is pushed back behind those that cover it.
  std::vector<const Draw*> ground =
      in_sight(draws, to_clip, [](const Draw& draw) { return draw.ground_layer >= 0; });
  std::ranges::stable_sort(ground, std::greater(), &Draw::ground_layer);
  glEnable(GL_POLYGON_OFFSET_FILL);
  for (std::size_t rank = 0; rank < ground.size(); ++rank) {
    glPolygonOffset(ground[rank]->ground_layer < 2
                        ? 1.5F - 0.5F * static_cast<float>(ground[rank]->ground_layer)
                        : 0.1F * static_cast<float>(std::min<std::size_t>(rank, 8)),
                    8.0F * static_cast<float>(rank));
    shade(*ground[rank]);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  draw_backdrop(view, to_clip);
  in_use = nullptr;

  // One mesh may hold all the windows, and the far ones are those seen from inside.
  std::vector<const Draw*> clear = in_sight(draws, to_clip, is_see_through);
  std::ranges::stable_sort(clear, std::greater(),
                           [&](const Draw* draw) { return distance_of(draw, view.eye); });
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_BLEND);
  glEnable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
  for (const GLenum culled : {GLenum{GL_FRONT}, GLenum{GL_BACK}}) {
    glCullFace(culled);
    for (const Draw* draw : clear) shade(*draw);
  }
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

authoring::Pixels Renderer::photograph(std::span<const Draw> draws, GLuint atlas, const View& view,
                                       int width, int height) {
  const Canvas canvas(width, height, 4);
  canvas.bind();
  draw(draws, atlas, view, width, height);
  return canvas.pixels();
}

}  // namespace crumple::app
