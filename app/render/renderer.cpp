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
constexpr std::string_view map_use =
#include "map_use.glsl.inc"
    ;
constexpr std::string_view cut_out_fragment =
#include "cut_out.frag.inc"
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

constexpr int material_unit = 4;

/// Whether all of a mesh lies beyond one side of the picture, allowing a metre for its dents.
bool is_out_of_sight(const Draw& draw, const Instance& instance, const glm::mat4& to_clip) {
  Box box = draw.model->bounds(draw.mesh).grown(draw.slot.has(SlotConstants::dented) ? 1.0F : 0.0F);
  if (instance.bend != Vec3(0.0F)) {
    // No point moves further than the angle times its way from the pivot, up and then across.
    const Vec3 widest = glm::max(-box.min, box.max);
    box = box.grown(glm::length(instance.bend) * (std::max(box.max.y - instance.bend_pivot, 0.0F) +
                                                  std::hypot(widest.x, widest.z)));
  }
  const glm::mat4 rows = glm::transpose(to_clip * instance.to_world);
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
    if (!is_wanted(draw)) continue;
    const Instance only{draw.to_world};
    const auto is_hidden = [&](const Instance& one) { return is_out_of_sight(draw, one, to_clip); };
    if (!std::ranges::all_of(draw.instances.empty() ? std::span(&only, 1) : draw.instances,
                             is_hidden))
      seen.push_back(&draw);
  }
  return seen;
}

bool is_see_through(const Draw& draw) { return draw.model->is_see_through(draw.mesh); }

bool is_cut_out(const Draw& draw) { return draw.model->is_cut_out(draw.mesh); }

/// To its nearest copy.
float distance_of(const Draw* draw, Vec3 eye) {
  const glm::vec4 centre(draw->model->bounds(draw->mesh).centre(), 1);
  if (draw->instances.empty()) return glm::distance(Vec3(draw->to_world * centre), eye);
  float nearest = std::numeric_limits<float>::max();
  for (const Instance& instance : draw->instances)
    nearest = std::min(nearest, glm::distance(Vec3(instance.to_world * centre), eye));
  return nearest;
}

float crack_seed(Vec3 origin) {
  return std::fmod(std::abs(glm::dot(glm::round(origin * 20.0F), Vec3(7, 131, 1013))), 65536.0F);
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

Renderer::Variant Renderer::variant_for(const Draw& draw, bool depth_only) const {
  const bool is_instanced = !draw.instances.empty();
  if (depth_only) {
    return {.depth_only = true,
            .cut_out = is_cut_out(draw),
            .damaged = draw.slot.has(SlotConstants::dented),
            .instanced = is_instanced};
  }
  const bool is_fast = quality_ == Quality::low;
  const authoring::Material& material = draw.model->material(draw.mesh);
  const bool is_matt = is_fast && draw.slot.contents == 0.0F && material.roughness >= 0.7F &&
                       material.metallic == 0.0F && material.clearcoat == 0.0F;
  const auto maps = static_cast<int>(draw.model->maps_of(draw.mesh));
  // A software renderer takes a second over each program, so there are few kinds: cracked glass is
  // either untouched or ready for anything, and instances with no map share the program for one.
  const bool has_everything = draw.crack && draw.slot.contents != 0.0F;
  return {.damaged = has_everything || draw.slot.has(SlotConstants::dented | SlotConstants::worn),
          .dirty = has_everything || draw.slot.has(SlotConstants::dirty),
          .cracked = draw.crack.has_value(),
          .instanced = is_instanced,
          .matt = is_matt,
          .foliage = draw.model->is_foliage(draw.mesh),
          .maps = std::clamp(maps, is_instanced ? 1 : 0,
                             is_matt || (is_fast && draw.ground_layer < 0) ? 1 : 2)};
}

const Program& Renderer::program_for(const Draw& draw, bool depth_only) {
  const Variant variant = variant_for(draw, depth_only);
  if (const auto found = programs_.find(variant); found != programs_.end()) return found->second;

  const std::string definitions = fmt::format(
      "#define DAMAGED {:d}\n#define DIRTY {:d}\n#define CRACKED {:d}\n#define INSTANCED {:d}\n"
      "#define MATT {:d}\n#define FOLIAGE {:d}\n#define MAPS {}\n#define FAST {:d}\n",
      variant.damaged, variant.dirty, variant.cracked, variant.instanced, variant.matt,
      variant.foliage, variant.maps, quality_ == Quality::low);
  const Program::Sources vertex{definitions, opengl::common_source(), opengl::vertex_source(),
                                variant.instanced ? opengl::bend_source() : "", surface_vertex};
  const Program::Sources shaded{definitions,
                                opengl::common_source(),
                                opengl::fragment_source(),
                                opengl::coat_source(),
                                variant.cracked ? opengl::glass_source() : "",
                                lighting,
                                map_use,
                                surface_fragment};
  const Program::Sources masked{map_use, cut_out_fragment};
  const Program::Sources blank{"void main() {}"};
  const Program::Sources depths = variant.cut_out ? masked : blank;
  return programs_.try_emplace(variant, vertex, depth_only ? depths : shaded).first->second;
}

void Renderer::draw_mesh(const Draw& draw, const Program& program, const glm::mat4& to_clip) {
  if (draw.slot.contents != 0.0F) opengl::set_slot(program.location("slot_constants"), draw.slot);
  if (draw.instances.empty()) {
    program.set("to_world", draw.to_world);
    draw.model->draw(draw.mesh);
    return;
  }
  instances_in_sight_.clear();
  std::ranges::copy_if(draw.instances, std::back_inserter(instances_in_sight_),
                       [&](const Instance& one) { return !is_out_of_sight(draw, one, to_clip); });
  // Solid ones go from the front, to hide the rest early, and clear ones from the back.
  const glm::vec4 depth = glm::transpose(to_clip)[2] * (is_see_through(draw) ? -1.0F : 1.0F);
  std::ranges::stable_sort(instances_in_sight_, {},
                           [&](const Instance& one) { return glm::dot(depth, one.to_world[3]); });
  draw.model->draw(draw.mesh, instances_in_sight_, instance_buffer_);
}

void Renderer::draw_depths(std::span<const Draw* const> draws, GLuint atlas,
                           const glm::mat4& to_clip) {
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  GLint samples = 0;
  glGetIntegerv(GL_SAMPLES, &samples);
  const Program* in_use = nullptr;
  for (const Draw* draw : draws) {
    const Program& program = program_for(*draw, true);
    if (std::exchange(in_use, &program) != &program) {
      program.use();
      program.set("to_clip", to_clip);
      program.bind("atlas", 0, GL_TEXTURE_2D_ARRAY, atlas);
      program.set("colour_map", material_unit);
    }
    if (is_cut_out(*draw)) {
      draw->model->set_material(draw->mesh, program, material_unit);
      program.set("is_foliage", draw->model->is_foliage(draw->mesh) ? 1 : 0);
      program.set("softness", samples > 1 ? 1.0F : 0.0F);
      if (samples > 1) glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    }
    draw_mesh(*draw, program, to_clip);
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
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
  // A crown is high and open, so the sky still reaches what stands under it.
  const auto casts = [&](const Draw& draw) {
    return draw.casts_shadow && draw.ground_layer < 0 && !is_see_through(draw) &&
           !(&map == &sky_shadow_ && draw.model->is_foliage(draw.mesh));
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
                    int height, const Particles* particles) {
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
  const auto use_lit = [&](const Program& program) {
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
    program.set("colour_map", material_unit);
  };
  const Program* in_use = nullptr;
  const auto shade = [&](const Draw& draw) {
    const Program& program = program_for(draw, false);
    if (std::exchange(in_use, &program) != &program) use_lit(program);
    draw.model->set_material(draw.mesh, program, material_unit);
    if (draw.colour) program.set("colour", glm::vec4(*draw.colour, 1.0F));
    program.set("is_see_through", is_see_through(draw) ? 1 : 0);
    program.set("wrinkles", draw.wrinkles ? 1.0F : 0.0F);
    program.set("painted", draw.is_painted ? 1.0F : 0.0F);
    program.set("coat_point",
                glm::vec4(draw.coat_point.value_or(Vec3(0.0F)), draw.coat_point ? 1 : 0));
    program.set("world_turn", Mat3(draw.to_world) / glm::length(Vec3(draw.to_world[0])));
    if (draw.crack) program.set("crack", glm::vec4(*draw.crack, crack_seed(*draw.crack)));
    draw_mesh(draw, program, to_clip);
  };

  // A car is mostly hidden behind itself, and its depths first save shading all that.
  const auto is_solid = [](const Draw& draw) {
    return !is_see_through(draw) && draw.ground_layer < 0;
  };
  std::vector<const Draw*> solid = in_sight(draws, to_clip, is_solid);
  std::ranges::stable_sort(solid, {}, [](const Draw* draw) { return is_cut_out(*draw); });
  draw_depths(solid, atlas, to_clip);
  std::ranges::stable_sort(solid, {}, [&](const Draw* draw) { return variant_for(*draw, false); });
  glDepthMask(GL_FALSE);
  for (const Draw* draw : solid) {
    // The depths already have a cut-out's holes in them.
    glDepthFunc(is_cut_out(*draw) ? GL_EQUAL : GL_LEQUAL);
    shade(*draw);
  }
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);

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
  if (particles != nullptr) {
    if (!sprites_) sprites_.emplace(lighting, !is_fine);
    use_lit(sprites_->program());
    sprites_->draw(*particles, to_clip, width, height);
  }
  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
}

authoring::Pixels Renderer::photograph(std::span<const Draw> draws, GLuint atlas, const View& view,
                                       int width, int height, const Particles* particles) {
  const Canvas canvas(width, height, 4);
  canvas.bind();
  draw(draws, atlas, view, width, height, particles);
  return canvas.pixels();
}

}  // namespace crumple::app
