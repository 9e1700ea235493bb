// Finds a solver's columns, and what is in front of each.

#include <utility>

#include "base/poses.h"
#include "crush/solver.h"

namespace crumple {
namespace {

constexpr int strips_across_width = 12;
constexpr int most_strips = 64;
constexpr int rows_in_strip = 6;
/// A row this share of the body's width behind the foremost of its strip carries next to nothing.
constexpr float row_reach = 0.35F;
/// m of overlap at its start that a crash takes as crushed already. A step leaves that much when
/// another crash shoves a body into this.
constexpr float most_head_start = 0.1F;
/// A squeeze ends with its force still on, so all that the metal springs would stay in the dent.
constexpr float squeezed_stiffening = 10.0F;

/// Gives a spring the stiffness of the zone that it has been crushed to.
void set_stiffness(const FoldingBody& body, ColumnSpring& metal) {
  const Profile& profile = body.definition.profile();
  const Vec3 push = body.axes[2];
  const Box skin = body.dents_at_start.grid().skin_bounds;
  const Vec3 front = metal.rest + push * (metal.earlier + metal.lasting + 0.02F);
  const float stiffness =
      stiffness_at(profile, glm::clamp(front, skin.min, skin.max)) *
      glm::mix(1.0F, profile.floor_strength, glm::smoothstep(0.5F, 0.9F, push.y));
  const float scale = body.mass / body.law.width;
  metal.hardening = scale * stiffness * body.law.hardening;
  metal.strength = scale * stiffness * body.law.strength + metal.hardening * metal.earlier;
  metal.give = 1.0F / (scale * std::min(stiffness * body.law.spring, CrushLaw::stiffest_spring));
  metal.zoned_at = metal.lasting;
}

/// m that earlier crashes have pushed in the far side of the body, in line with a column.
float opposed_depth(const FoldingBody& body, Vec3 rest) {
  if (!body.dents_at_start.allocated()) return 0.0F;
  const Box skin = body.dents_at_start.grid().skin_bounds;
  const Vec3 push = body.axes[2];
  const Vec3 opposite =
      glm::clamp(rest + push * glm::dot(glm::abs(push), skin.size()), skin.min, skin.max);
  return std::max(glm::dot(opposite - body.dents_at_start.warp(opposite), push), 0.0F);
}

}  // namespace

FoldingBody::FoldingBody(BodyDefinition shared, const Lattice& dents, float damage_scale,
                         float kilograms, Vec3 push, Vec3 tangent, Memory memory)
    : definition(std::move(shared)),
      dents_at_start(dents.grid(), memory),
      law(definition, damage_scale),
      mass(kilograms),
      axes(tangent, glm::cross(push, tangent), push),
      lean(push) {
  dents_at_start = dents;
}

void FoldingBody::place(ColumnSpring& metal, Vec3 point) const {
  metal.point = point;
  metal.rest = dents_at_start.unwarp(point);
  const Vec3 dent = dents_at_start.allocated() ? point - metal.rest : Vec3(0.0F);
  metal.earlier = std::max(glm::dot(dent, axes[2]), 0.0F);
  const CrushRoom room = crush_room(definition, axes[2], dent, opposed_depth(*this, metal.rest));
  metal.room = room.travel;
  metal.shared = room.shared;
  metal.most_lasting = room.lasting;
  set_stiffness(*this, metal);
}

void FoldingBody::look_up_zone(ColumnSpring& metal) const {
  ColumnSpring next = metal;
  set_stiffness(*this, next);
  metal.zoned_at = metal.lasting;
  // What has packed in front of a softer zone still carries its load.
  if (next.hardening <= metal.hardening) return;
  // The force stays as it is, so some of what would have sprung back now lasts.
  next.lasting = std::min(metal.lasting + metal.yield() * (metal.give - next.give), metal.room);
  metal = next;
}

CrushSolver::View CrushSolver::view_from(const SolverBody& first, const SolverBody& second) const {
  const Vec3 normal = second.state.pose.rotation * impact_.normal;
  const Vec3 push = first.state.pose.direction_to_body(normal);
  const Vec3 origin = first.state.pose.to_body(second.state.pose.to_world(impact_.point));
  return {normal, push, origin, glm::dot(origin, push) - slack_};
}

CrushSolver::CrushSolver(FoldingBody first, std::optional<FoldingBody> second,
                         const ImpactFace& impact, Vec3 touched, Memory memory)
    : first_(std::move(first)),
      second_(std::move(second)),
      impact_(impact),
      columns_(memory),
      touched_(touched),
      centre_(touched) {
  // Strips stand upright, side by side. On a roof or a floor they lie across the body.
  const Vec3 push = first_.axes[2];
  const Vec3 along =
      glm::normalize(std::abs(push.y) < 0.7F ? glm::cross(upwards, push) : across({0, 0, 1}, push));
  grid_ = Mat3(along, glm::cross(push, along), push);
  const Box skin = first_.dents_at_start.grid().skin_bounds;
  const glm::vec2 size(glm::dot(glm::abs(grid_[0]), skin.size()),
                       glm::dot(glm::abs(grid_[1]), skin.size()));
  strips_ =
      std::clamp(static_cast<int>(std::round(size.x / first_.law.width * strips_across_width)), 2,
                 most_strips);
  spacing_ = size / glm::vec2(strips_, rows_in_strip);
  corner_ = glm::vec2(skin.centre() * grid_) - 0.5F * size;
  is_endless_ = !second_ && std::ranges::all_of(impact_.face.edges, [](ContactFace::Edge edge) {
    return edge.distance >= ContactFace::endless;
  });
}

Vec3 CrushSolver::place_of(int strip, int row) const {
  return grid_ *
         Vec3(corner_ + (glm::vec2(strip, row) + 0.5F) * spacing_, glm::dot(touched_, grid_[2]));
}

void CrushSolver::lay_strip(const Physics& physics, RigidBodyId body, int strip) {
  laid_ |= std::uint64_t{1} << static_cast<unsigned>(strip);
  const Vec3 push = grid_[2];
  const float reach = glm::length(first_.dents_at_start.grid().bounds.size());
  const glm::ivec2 touched =
      glm::clamp(glm::ivec2((glm::vec2(touched_ * grid_) - corner_) / spacing_), glm::ivec2(0),
                 glm::ivec2(strips_ - 1, rows_in_strip - 1));
  const std::size_t first = columns_.size();
  float foremost = std::numeric_limits<float>::max();
  for (int row = 0; row < rows_in_strip; ++row) {
    // The column nearest to where the bodies touched stands on that very point.
    const bool is_touched = touched == glm::ivec2(strip, row);
    Vec3 point = touched_;
    if (!is_touched) {
      const Vec3 origin = place_of(strip, row) - push * reach;
      const std::optional<float> distance = physics.cast_ray(body, origin, push, 2.0F * reach);
      if (!distance) continue;
      point = origin + push * *distance;
    }
    Column& column = columns_.emplace_back();
    column.is_on_flat = is_touched;
    first_.place(column.springs[0], point);
    foremost = std::min(foremost, glm::dot(point, push));
  }
  const std::span found = std::span(columns_).subspan(first);
  float total = 0.0F;
  for (Column& column : found) {
    const float behind = glm::dot(column.springs[0].point, push) - foremost;
    const float nearness = std::max(1.0F - behind / (row_reach * first_.law.width), 0.2F);
    total += column.width = nearness * nearness;
  }
  for (Column& column : found) column.width *= spacing_.x / total;
}

float CrushSolver::spread() const {
  return first_.definition.profile().crush_spread * first_.law.width + 0.5F * spacing_.x;
}

CrushSolver::Cover CrushSolver::cover_at(Vec3 point) const {
  const Vec3 tangent = impact_.face.tangent;
  const glm::vec2 place(glm::dot(point - impact_.point, tangent),
                        glm::dot(point - impact_.point, glm::cross(impact_.normal, tangent)));
  Cover cover;
  for (int side = 0; side < 4; ++side) {
    const ContactFace::Edge& edge = impact_.face.edges[static_cast<std::size_t>(side)];
    const float beyond = (side % 2 == 0 ? place[side / 2] : -place[side / 2]) - edge.distance;
    cover.is_on_flat = cover.is_on_flat && beyond <= 0.0F;
    if (edge.slope < ImpactFace::end_slope) {
      cover.setback += edge.slope * std::max(beyond, 0.0F);
    } else {
      cover.share *= std::clamp((spread() - beyond) / spacing_.x, 0.0F, 1.0F);
    }
  }
  return cover;
}

bool CrushSolver::covers(Vec3 point) const {
  const Cover cover = cover_at(point);
  return !second_ && cover.share > 0.0F &&
         glm::dot(point - impact_.point, impact_.normal) + cover.setback < 0.06F;
}

float CrushSolver::depth_in_wall(Vec3 point) const {
  const auto& edges = impact_.face.edges;
  if (second_ || edges[2].distance + edges[3].distance < first_.law.width) return 0.0F;
  if (!cover_at(point).is_on_flat) return 0.0F;
  return std::max(glm::dot(impact_.point - point, impact_.normal), 0.0F);
}

float CrushSolver::survey(const Physics& physics, const SolverBody& first,
                          const SolverBody& second) {
  const Pose relative = relative_to(second.state.pose, first.state.pose);
  const View view = view_from(first, second);
  // Where a column meets the plane of the face, in the second body's space.
  const auto on_face = [&](Vec3 point) {
    const float ahead = std::max(view.offset - glm::dot(point, view.push), 0.0F);
    return Vec3(relative.to_world(point + grid_[2] * ahead));
  };
  surveyed_from_ = Vec3(relative.to_world(touched_));
  for (int strip = 0; strip < strips_; ++strip) {
    if ((laid_ >> static_cast<unsigned>(strip) & 1U) != 0) continue;
    bool is_needed = second_.has_value();
    for (int row = 0; row < rows_in_strip && !is_needed; ++row)
      is_needed = cover_at(on_face(place_of(strip, row))).share > 0.0F;
    if (is_needed) lay_strip(physics, first.id, strip);
  }

  float ploughed = 0.0F;
  for (Column& column : columns_) {
    const Vec3 point = on_face(column.springs[0].point);
    const float was_covered = column.cover;
    const float was_sprung =
        was_covered > 0.0F ? std::max(view.overlap_of(column) - column.lasting(), 0.0F) : 0.0F;
    column.swept = std::max(column.swept, was_covered * view.overlap_of(column));
    bool is_on_flat = true;
    if (second_) {
      const float reach = glm::length(second_->dents_at_start.grid().bounds.size());
      const Vec3 origin =
          impact_.point + across(point - impact_.point, impact_.normal) + impact_.normal * reach;
      std::optional<float> distance =
          physics.cast_ray(second.id, origin, -impact_.normal, 2.0F * reach);
      // The two may have touched at an edge, which a ray can miss.
      if (!distance && !has_touched() && column.springs[0].point == touched_) distance = reach;
      column.cover = distance ? 1.0F : 0.0F;
      if (distance) {
        column.setback = *distance - reach;
        // A finished crash yields no more, so it does not matter which metal is there.
        if (!is_finished_ || column.springs[1].give == 0.0F)
          second_->place(column.springs[1], origin - impact_.normal * *distance);
      }
    } else {
      const Cover cover = cover_at(point);
      column.cover = cover.share;
      column.setback = cover.setback;
      is_on_flat = cover.is_on_flat;
    }
    if (column.cover == 0.0F) {
      column.force = 0.0F;
      continue;
    }
    column.is_on_flat = column.is_on_flat || is_on_flat;
    column.overlap = view.overlap_of(column);
    if (!has_touched()) continue;

    // Sliding must not wind up a spring, or the crash would gain energy.
    const float kept = std::min(was_covered / column.cover, 1.0F);
    column.force *= kept;
    column.cut(std::max(column.overlap - column.lasting() - was_sprung * kept, 0.0F));
    const ColumnSpring& metal = column.springs[0];
    const float fresh = std::max(column.cover * column.overlap - column.swept, 0.0F);
    ploughed += column.width * fresh * 0.5F * (metal.strength + metal.yield());
  }
  return ploughed;
}

float CrushSolver::lay(const Physics& physics, const SolverBody& first, const SolverBody& second) {
  survey(physics, first, second);
  const View view = view_from(first, second);
  const float at_touch = view.offset - glm::dot(touched_, view.push);
  float deepest = at_touch;
  for (Column& column : columns_) {
    if (column.cover == 0.0F) continue;
    // A bumper that overhangs a kerb resists with the metal below it, and no sooner.
    if (!column.is_on_flat) column.lead = std::max(column.overlap - at_touch, 0.0F);
    deepest = std::max(deepest, column.overlap - column.lead);
  }
  return deepest;
}

void CrushSolver::squeeze_at(float speed) {
  top_speed_ = speed;
  first_.law.spring *= squeezed_stiffening;
  if (second_) second_->law.spring *= squeezed_stiffening;
}

void CrushSolver::seat(const SolverBody& first, const SolverBody& second) {
  float deepest = 0.0F;
  const View found = view_from(first, second);
  for (const Column& column : columns_) {
    if (column.cover > 0.0F) deepest = std::max(deepest, found.overlap_of(column));
  }
  slack_ = deepest - std::clamp(deepest - resting_overlap, 0.0F, most_head_start);
  const View view = view_from(first, second);
  for (Column& column : columns_) {
    column.overlap = view.overlap_of(column);
    if (column.cover > 0.0F && column.overlap > 0.0F) column.cut(column.overlap);
  }
  note_yielding(view);
}

}  // namespace crumple
