#include <glm/gtc/constants.hpp>

#include "crumple/content.h"
#include "trees/limbs.h"
#include "trees/tree_images.h"

namespace crumple::content {
namespace {

constexpr Vec3 skywards{0, 1, 0};
constexpr float lowest_leaf = 2.25F;

/// How a kind of tree grows. Lengths are in m, and curves are over the height.
struct Habit {
  unsigned seed;
  std::vector<glm::vec2> trunk_radii;  ///< With a ring at each.
  int trunk_sides;
  float wander;   ///< Of the trunk from its axis, at the top.
  float fluting;  ///< At the ground.
  int boughs;
  int bough_sides;
  glm::vec2 bough_heights;
  std::vector<glm::vec2> bough_lengths;
  glm::vec2 bough_rise;  ///< Radians above level, for the lowest and the highest.
  float bough_girth;     ///< As a share of the trunk's.
  float crookedness;
  float droop;  ///< Of the ends of branches. Below 0 they turn up.
  int branches_per_bough;
  float branch_length;
  int sprigs_per_branch;
  float sprig_size;
  float sprig_droop;
  float coarse_sprig_size;
  Vec3 foot_shade;
  Vec3 twig_shade;
  glm::vec2 bark_tile;
  authoring::Image (*bark)();
  Sprig sprig;
};

Habit birch_habit() {
  return {.seed = 4,
          .trunk_radii = {{0, 0.125F},
                          {0.15F, 0.112F},
                          {0.4F, 0.106F},
                          {0.8F, 0.102F},
                          {1.3F, 0.097F},
                          {1.9F, 0.092F},
                          {2.5F, 0.086F},
                          {3.2F, 0.078F},
                          {3.9F, 0.069F},
                          {4.6F, 0.06F},
                          {5.3F, 0.05F},
                          {6.0F, 0.041F},
                          {6.7F, 0.032F},
                          {7.4F, 0.022F},
                          {8.0F, 0.014F},
                          {8.6F, 0.005F}},
          .trunk_sides = 10,
          .wander = 0.16F,
          .fluting = 0.05F,
          .boughs = 24,
          .bough_sides = 4,
          .bough_heights = {2.7F, 8.0F},
          .bough_lengths = {{2.7F, 1.7F}, {4.2F, 2.0F}, {6.3F, 1.5F}, {8.0F, 0.7F}},
          .bough_rise = {0.8F, 1.15F},
          .bough_girth = 0.36F,
          .crookedness = 0.16F,
          .droop = 0.3F,
          .branches_per_bough = 3,
          .branch_length = 0.65F,
          .sprigs_per_branch = 4,
          .sprig_size = 0.9F,
          .sprig_droop = 0.9F,
          .coarse_sprig_size = 1.45F,
          .foot_shade = {0.3F, 0.28F, 0.25F},
          .twig_shade = {0.07F, 0.05F, 0.04F},
          .bark_tile = {0.6F, 1.3F},
          .bark = birch_bark_image,
          .sprig = {
              {0.04F, 0.075F, 0.012F}, {0.165F, 0.22F, 0.04F}, 0.062F, 0.72F, 0.0F, 13, 14, 0.95F}};
}

Habit oak_habit() {
  return {.seed = 11,
          .trunk_radii = {{0, 0.54F},
                          {0.15F, 0.485F},
                          {0.4F, 0.445F},
                          {0.8F, 0.42F},
                          {1.4F, 0.4F},
                          {2.1F, 0.395F},
                          {2.8F, 0.4F},
                          {3.5F, 0.36F},
                          {4.3F, 0.3F},
                          {5.2F, 0.25F},
                          {6.2F, 0.2F},
                          {7.3F, 0.15F},
                          {8.4F, 0.1F},
                          {9.6F, 0.055F},
                          {10.7F, 0.015F}},
          .trunk_sides = 20,
          .wander = 0.5F,
          .fluting = 0.12F,
          .boughs = 17,
          .bough_sides = 6,
          .bough_heights = {2.7F, 9.3F},
          .bough_lengths = {{2.7F, 4.6F}, {5.0F, 4.6F}, {7.4F, 3.6F}, {9.3F, 1.9F}},
          .bough_rise = {0.4F, 0.65F},
          .bough_girth = 0.52F,
          .crookedness = 0.36F,
          .droop = 0.06F,
          .branches_per_bough = 5,
          .branch_length = 1.45F,
          .sprigs_per_branch = 6,
          .sprig_size = 1.35F,
          .sprig_droop = 0.1F,
          .coarse_sprig_size = 3.0F,
          .foot_shade = {0.7F, 0.8F, 0.6F},
          .twig_shade = Vec3(0.6F),
          .bark_tile = {0.8F, 1.3F},
          .bark = oak_bark_image,
          .sprig = {
              {0.018F, 0.04F, 0.008F}, {0.1F, 0.145F, 0.026F}, 0.095F, 0.62F, 1.0F, 13, 15, 1.35F}};
}

/// The limbs, and the sprigs that they carry. Both levels of detail are drawn from it.
class Growth {
 public:
  explicit Growth(const Habit& habit) : habit_(habit), chance_(habit.seed) {
    grow_trunk();
    for (int bough = 0; bough < habit.boughs; ++bough) grow_bough(bough);
    add_sprigs(Limb(trunk_.end() - 2, trunk_.end()));
  }

  Mesh wood(bool coarse) const {
    ShadedMesh mesh("trunk", 0);
    if (coarse) {
      add_limb(mesh, resampled(trunk_, 6), 5, habit_.bark_tile);
      for (const Limb& bough : std::span(boughs_).first(5))
        add_limb(mesh, resampled(bough, 2), 3, habit_.bark_tile);
      return std::move(mesh).finish();
    }
    add_limb(mesh, trunk_, habit_.trunk_sides, habit_.bark_tile);
    for (const Limb& bough : boughs_) add_limb(mesh, bough, habit_.bough_sides, habit_.bark_tile);
    for (const Limb& branch : branches_) add_limb(mesh, branch, 3, habit_.bark_tile);
    return std::move(mesh).finish();
  }

  Mesh leaves(bool coarse) const {
    constexpr std::size_t coarse_count = 80;
    Box crown;
    for (const Card& card : cards_) crown.add(card.middle);
    ShadedMesh mesh("leaves", 1);
    const std::size_t count = coarse ? coarse_count : cards_.size();
    for (std::size_t index = 0; index < count; ++index) {
      Card card = cards_[(index + 1) * cards_.size() / count - 1];
      if (coarse) {
        card.size = habit_.coarse_sprig_size;
        card.middle = glm::mix(crown.centre(), card.middle, 0.9F);
      }
      add_card(mesh, card, crown);
    }
    return std::move(mesh).finish();
  }

  /// The splinters that close the trunk, under the ground until it falls.
  Mesh foot(bool coarse) const {
    const auto sides = static_cast<std::uint32_t>(coarse ? 5 : habit_.trunk_sides);
    ShadedMesh trunk("", 0);
    add_limb(trunk, coarse ? resampled(trunk_, 6) : trunk_, static_cast<int>(sides),
             habit_.bark_tile);
    ShadedMesh mesh("foot", 2);
    const auto add_face = [&](const std::array<Vec3, 3>& corners) {
      const Vec3 normal =
          glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
      const std::uint32_t first = mesh.vertex_count();
      for (const Vec3 at : corners)
        mesh.add_vertex(at, normal, {at.x + 0.7F * at.z, at.y + 0.3F * at.z}, Vec3(1.0F));
      mesh.add_triangle(first, first + 1, first + 2);
    };
    Chance chance(habit_.seed);
    const auto add_splinter = [&](const std::array<Vec3, 3>& base) {
      const Vec3 tip =
          (base[0] + base[1] + base[2]) / 3.0F - skywards * chance.between(0.04F, 0.22F);
      for (std::size_t side = 0; side < 3; ++side)
        add_face({base[side], base[(side + 1) % 3], tip});
    };
    for (std::uint32_t side = 0; side < sides; ++side) {
      const Vec3 from = trunk.position(side + 1);
      const Vec3 to = trunk.position(side);
      if (coarse) {
        add_face({from, to, Vec3(0.0F)});
        continue;
      }
      add_splinter({from, to, 0.6F * to});
      add_splinter({from, 0.6F * to, 0.6F * from});
      add_splinter({0.6F * from, 0.6F * to, Vec3(0.0F)});
    }
    return std::move(mesh).finish();
  }

 private:
  struct Card {
    Vec3 middle;
    Vec3 along;
    Vec3 aside;
    float size;
    Vec3 clump;  ///< The middle of the leaves around it.
    Vec3 tint;
  };

  static Limb resampled(const Limb& limb, int segments) {
    Limb fewer;
    fewer.reserve(static_cast<std::size_t>(segments) + 1);
    for (int ring = 0; ring <= segments; ++ring) {
      fewer.push_back(ring_at(limb, static_cast<float>(ring) / static_cast<float>(segments)).first);
      fewer.back().fluting = 0.0F;
    }
    return fewer;
  }

  /// Its normals are those of the crown and the clump, so that the leaves are lit as masses.
  static void add_card(ShadedMesh& mesh, Card card, const Box& crown) {
    const float below = 0.5F * card.size * (std::abs(card.along.y) + std::abs(card.aside.y));
    card.middle.y = std::max(card.middle.y, lowest_leaf + below);
    const std::uint32_t first = mesh.vertex_count();
    for (const glm::vec2 place : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      const Vec3 corner =
          card.middle + (card.aside * (place.x - 0.5F) + card.along * (place.y - 0.5F)) * card.size;
      const Vec3 outwards = (corner - crown.centre()) / (0.5F * crown.size());
      const float open = glm::smoothstep(0.25F, 1.1F, glm::length(outwards) + 0.15F * outwards.y);
      mesh.add_vertex(
          corner,
          unit_or(outwards + 0.7F * unit_or(corner - card.clump, skywards) + 0.3F * skywards,
                  skywards),
          place, card.tint * glm::mix(0.45F, 1.0F, open));
    }
    mesh.add_triangle(first, first + 1, first + 2);
    mesh.add_triangle(first, first + 2, first + 3);
  }

  Vec3 bark_shade(float radius) const {
    return glm::mix(habit_.twig_shade, Vec3(1.0F), glm::smoothstep(0.014F, 0.05F, radius));
  }

  /// It is straight at the height of a car, where the physics has it.
  Vec3 trunk_centre(float height) const {
    const float stray = habit_.wander * glm::smoothstep(0.8F, habit_.trunk_radii.back().x, height);
    return {stray * std::sin(0.95F * height), height, stray * std::cos(0.7F * height + 1.0F)};
  }

  void grow_trunk() {
    trunk_.reserve(habit_.trunk_radii.size());
    for (const glm::vec2 ring : habit_.trunk_radii) {
      trunk_.push_back(
          {trunk_centre(ring.x), ring.y,
           glm::mix(habit_.foot_shade, bark_shade(ring.y), glm::smoothstep(0.0F, 0.9F, ring.x)),
           habit_.fluting * (0.15F + 0.85F * std::exp(-3.0F * ring.x))});
    }
  }

  Limb grow_limb(Vec3 from, Vec3 way, float length, float radius, int segments) {
    Limb limb;
    limb.reserve(static_cast<std::size_t>(segments) + 1);
    for (int ring = 0; ring <= segments; ++ring) {
      const float share = static_cast<float>(ring) / static_cast<float>(segments);
      const float here = glm::mix(0.004F, radius, std::pow(1.0F - share, 0.9F));
      limb.push_back({from, here, bark_shade(here)});
      if (from.y < lowest_leaf + 0.8F) way.y = std::max(way.y, 0.1F);
      from += way * (length / static_cast<float>(segments));
      way = glm::normalize(way + habit_.crookedness * chance_.offset() -
                           skywards * habit_.droop * share * 1.5F);
    }
    return limb;
  }

  void grow_bough(int index) {
    constexpr float golden_angle = 2.39996F;
    const float share = static_cast<float>(index) / static_cast<float>(habit_.boughs - 1);
    const float height =
        glm::mix(habit_.bough_heights.x, habit_.bough_heights.y, share * (0.8F + 0.2F * share));
    const float bearing = golden_angle * static_cast<float>(index) + chance_.between(-0.3F, 0.3F);
    const float rise = glm::mix(habit_.bough_rise.x, habit_.bough_rise.y, share);
    const Vec3 way =
        Vec3(std::cos(bearing), 0, std::sin(bearing)) * std::cos(rise) + skywards * std::sin(rise);
    const float length = curve(habit_.bough_lengths, height) * chance_.between(0.85F, 1.1F);
    const Limb& bough =
        boughs_.emplace_back(grow_limb(trunk_centre(height), way, length,
                                       habit_.bough_girth * curve(habit_.trunk_radii, height), 5));
    add_sprigs(Limb(bough.end() - 2, bough.end()));
    for (int branch = 0; branch < habit_.branches_per_bough; ++branch) {
      const auto [ring, along] =
          ring_at(bough, 0.35F + 0.55F * static_cast<float>(branch) /
                                     static_cast<float>(habit_.branches_per_bough - 1));
      const Vec3 aside = any_across(along) * (branch % 2 == 0 ? 1.0F : -1.0F);
      const Vec3 out = glm::normalize(0.7F * along + 0.8F * aside + 0.8F * chance_.offset());
      const float reach = habit_.branch_length * chance_.between(0.75F, 1.25F);
      add_sprigs(
          branches_.emplace_back(grow_limb(ring.centre, out, reach, 0.55F * ring.radius, 2)));
    }
  }

  void add_sprigs(const Limb& limb) {
    const float warmth = chance_.between(0.0F, 1.0F);
    const Vec3 tint = glm::mix(Vec3(0.72F, 0.84F, 0.9F), Vec3(1.0F, 1.0F, 0.8F), warmth);
    for (int sprig = 0; sprig < habit_.sprigs_per_branch; ++sprig) {
      const auto [ring, along] =
          ring_at(limb, 0.35F + 0.6F * static_cast<float>(sprig) /
                                    static_cast<float>(habit_.sprigs_per_branch - 1));
      const Vec3 way = glm::normalize(0.6F * along + unit_or(chance_.offset(), along) -
                                      skywards * habit_.sprig_droop);
      const Vec3 aside = unit_or(across(chance_.offset(), way), any_across(way));
      const float size = habit_.sprig_size * chance_.between(0.8F, 1.15F);
      cards_.push_back({ring.centre + 0.47F * size * way, way, aside, size,
                        ring_at(limb, 0.6F).first.centre, tint * chance_.between(0.85F, 1.0F)});
    }
  }

  const Habit& habit_;
  Chance chance_;
  Limb trunk_;
  std::vector<Limb> boughs_;
  std::vector<Limb> branches_;
  std::vector<Card> cards_;
};

authoring::Model grown_model(const Habit& habit, bool coarse) {
  constexpr int clamp_to_edge = 33071;
  Sprig sprig = habit.sprig;
  if (coarse) {
    // A card stands for several, so it has more and smaller leaves.
    sprig.leaf_length *= 0.8F;
    sprig.shoots *= 2;
    sprig.twig_width = 0.0F;
    sprig.spread *= 1.25F;
  }
  const Growth growth(habit);
  return {{growth.wood(coarse), growth.leaves(coarse), growth.foot(coarse)},
          {{.name = "bark", .roughness = 0.9F, .colour_map = {0}},
           {.name = "leaves",
            .roughness = 0.8F,
            .transmission = 0.5F,
            .alpha = authoring::Material::Alpha::mask,
            .alpha_cutoff = 0.4F,
            .colour_map = {1}},
           {.name = "torn wood", .roughness = 0.9F, .colour_map = {2}}},
          {{0}, {1, clamp_to_edge, clamp_to_edge}, {2}},
          {habit.bark(), sprig_image(sprig, coarse ? 256 : 512), torn_wood_image()}};
}

}  // namespace

std::optional<authoring::Model> tree_model(std::string_view name, bool coarse) {
  if (name == "birch") return grown_model(birch_habit(), coarse);
  if (name == "oak") return grown_model(oak_habit(), coarse);
  if (name == "lamp_post") return lamp_post_model(coarse);
  return std::nullopt;
}

}  // namespace crumple::content
