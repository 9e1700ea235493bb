#pragma once
/// A box the size of a car, and ways to hit it.

#include <gmock/gmock.h>

#include "crumple/mesh_deformer.h"
#include "support/dice.h"

namespace crumple::testing {

using ::testing::HasSubstr;

inline constexpr Box car_box{{-0.9F, 0.2F, -2.25F}, {0.9F, 1.4F, 2.25F}};
inline constexpr Vec3 nose{0.0F, 0.6F, 2.25F};
inline constexpr Vec3 backwards{0, 0, -1};

/// The value, or else a thrown message that fails the test.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(result).value();
}
template <typename T>
T must(std::optional<T> value) {
  if (!value) throw std::runtime_error("there is no value");
  return *std::move(value);
}

/// The error's message, or "no error".
template <typename T>
std::string refusal(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

BodyDefinition box_definition(const Profile& profile = {});
/// With the caps raised far enough for 20 m/s.
Profile deep_profile();
/// The specification's depth.
float formula_depth(const Profile& profile, float speed);

Hit wall_hit(float speed, Vec3 point = nose, Vec3 direction = backwards);
Hit pole_hit(float speed, Vec3 point = nose, Vec3 direction = backwards);
/// How far a point has gone along `direction`.
float depth_at(const Body& body, Vec3 point, Vec3 direction = backwards);

/// An oblique press or point hit somewhere on the dented skin.
Hit random_hit(const Body& body, Dice& dice);
/// Returns the commands.
std::vector<Command> batter(Body& body, int hits, unsigned seed);

struct Vertex {
  Vec3 position;
  Vec3 normal;
  bool operator==(const Vertex&) const = default;
};

/// A grid on each face of `car_box`. Those on its edges coincide, and have different normals.
std::vector<Vertex> box_vertices(int per_side);
MeshDeformer deformer_for(const BodyDefinition& definition, const std::vector<Vertex>& vertices);
VertexOutput streams_of(std::vector<Vertex>& vertices);
std::vector<Vertex> deformed(const Body& body, std::vector<Vertex> vertices);

}  // namespace crumple::testing
