#include "trees/tree_images.h"

#include <glm/gtc/constants.hpp>

#include "scenery/textures.h"
#include "trees/limbs.h"

namespace crumple::content {
namespace {

class SprigPainter {
 public:
  /// Clear pixels are leaf-coloured too, since filtering mixes them into the edges.
  SprigPainter(const Sprig& sprig, int side)
      : sprig_(sprig),
        side_(side),
        pixels_(static_cast<std::size_t>(side) * static_cast<std::size_t>(side),
                glm::vec4(glm::mix(sprig.dark, sprig.light, 0.45F), 0.0F)) {}

  void twig(glm::vec2 from, glm::vec2 to, float width) {
    if (width == 0.0F) return;
    stroke(from, to, width, [&](float along, float aside) {
      return glm::vec4(0.045F, 0.032F, 0.02F, width * (1.0F - 0.6F * along) - std::abs(aside));
    });
  }

  void leaf(glm::vec2 from, glm::vec2 to, Vec3 colour) {
    const float widest = 0.5F * sprig_.leaf_width * glm::distance(from, to);
    stroke(from, to, widest, [&](float along, float aside) {
      const float swell = std::sin(glm::pi<float>() * std::pow(along, 0.6F + 0.8F * sprig_.lobes));
      const float outline =
          std::pow(std::max(swell, 0.0F), 1.0F - 0.4F * sprig_.lobes) *
          (1.0F -
           0.4F * sprig_.lobes * square(std::sin(14.0F * along + (aside < 0 ? 0.8F : 0.0F))));
      const float half = aside < 0.0F ? 0.85F : 1.1F;
      const float vein = std::abs(aside) < 0.09F * widest ? 1.25F : 1.0F;
      return glm::vec4(colour * half * vein * (0.85F + 0.3F * along),
                       widest * outline - std::abs(aside));
    });
  }

  authoring::Image finish() const {
    authoring::Pixels bytes{side_, side_, {}};
    bytes.rgba.reserve(4 * pixels_.size());
    for (const glm::vec4 pixel : pixels_) {
      const glm::vec4 encoded(glm::pow(Vec3(pixel), Vec3(1.0F / 2.2F)), pixel.a);
      const glm::vec<4, std::uint8_t> four(glm::clamp(encoded, 0.0F, 1.0F) * 255.0F + 0.5F);
      bytes.rgba.insert(bytes.rgba.end(), {four.r, four.g, four.b, four.a});
    }
    return authoring::encode_png(bytes);
  }

 private:
  /// `paint` takes the share along the stroke and the distance beside it, and gives a colour and
  /// how far inside the shape that is.
  template <typename Paint>
  void stroke(glm::vec2 from, glm::vec2 to, float reach, const Paint& paint) {
    const auto scale = static_cast<float>(side_);
    const glm::ivec2 low = glm::max(glm::ivec2((glm::min(from, to) - reach) * scale) - 1, 1);
    const glm::ivec2 high =
        glm::min(glm::ivec2((glm::max(from, to) + reach) * scale) + 1, side_ - 2);
    const float length = glm::distance(from, to);
    const glm::vec2 way = (to - from) / length;
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const glm::vec2 offset = (glm::vec2(x, y) + 0.5F) / scale - from;
        const float along = glm::dot(offset, way) / length;
        if (along < 0.0F || along > 1.0F) continue;
        const glm::vec4 painted = paint(along, offset.x * way.y - offset.y * way.x);
        const float cover = std::clamp(painted.a * scale + 0.5F, 0.0F, 1.0F);
        glm::vec4& pixel = pixels_[static_cast<std::size_t>(y) * static_cast<std::size_t>(side_) +
                                   static_cast<std::size_t>(x)];
        pixel = glm::mix(pixel, glm::vec4(Vec3(painted), 1.0F), cover);
      }
    }
  }

  Sprig sprig_;
  int side_;
  std::vector<glm::vec4> pixels_;
};

glm::vec2 off_the_stem(float angle) { return {std::sin(angle), std::cos(angle)}; }

}  // namespace

authoring::Image birch_bark_image() {
  return colour_image([](glm::vec2 place) {
    const float ragged = repeating_noise(place, {24, 90}, 2) - 0.5F;
    const float scars =
        glm::smoothstep(0.61F, 0.67F, repeating_noise(place, {4, 15}, 3) + 0.2F * ragged);
    const float pores = glm::smoothstep(0.7F, 0.82F, repeating_noise(place, {9, 110}, 2));
    const Vec3 paper = glm::mix(Vec3(0.33F, 0.31F, 0.26F), Vec3(0.6F, 0.6F, 0.56F),
                                glm::smoothstep(0.2F, 0.6F, repeating_noise(place, {2, 16}, 4)));
    return glm::mix(glm::mix(paper, Vec3(0.1F, 0.075F, 0.055F), 0.85F * pores),
                    Vec3(0.022F, 0.02F, 0.018F) * (1.0F + ragged), scars);
  });
}

authoring::Image oak_bark_image() {
  return colour_image([](glm::vec2 place) {
    const glm::vec2 wavy = place + glm::vec2(0.025F * repeating_noise(place, {7, 14}, 3), 0.0F);
    const auto ridge_at = [](glm::vec2 at) {
      return glm::smoothstep(0.0F, 0.2F, std::abs(repeating_noise(at, {15, 4}, 2) - 0.5F));
    };
    const float ridge = ridge_at(wavy);
    const float relief = 1.0F + 0.5F * (ridge - ridge_at(wavy + glm::vec2(0.006F, 0.003F)));
    const float flakes = 0.5F + repeating_noise(place, {48, 40}, 3);
    const Vec3 crest = glm::mix(Vec3(0.16F, 0.128F, 0.085F), Vec3(0.135F, 0.135F, 0.085F),
                                glm::smoothstep(0.45F, 0.7F, repeating_noise(place, {3, 3}, 3)));
    return glm::mix(Vec3(0.028F, 0.02F, 0.014F), crest, ridge) * flakes * relief;
  });
}

authoring::Image torn_wood_image() {
  return colour_image([](glm::vec2 place) {
    return glm::mix(Vec3(0.25F, 0.14F, 0.06F), Vec3(0.62F, 0.47F, 0.26F),
                    glm::smoothstep(0.25F, 0.65F, repeating_noise(place, {50, 3}, 2)));
  });
}

authoring::Image sprig_image(const Sprig& sprig, int side) {
  SprigPainter painter(sprig, side);
  Chance chance(7);
  const glm::vec2 middle(0.5F);
  const float room = 0.49F - sprig.leaf_length;
  painter.twig({0.5F, 0.0F}, {0.5F, 0.7F}, 1.6F * sprig.twig_width);
  for (int shoot = 0; shoot < sprig.shoots; ++shoot) {
    const float share = static_cast<float>(shoot) / static_cast<float>(sprig.shoots - 1);
    const glm::vec2 start(0.5F, 0.13F + 0.55F * share);
    const float angle = (shoot % 2 == 0 ? 1.0F : -1.0F) * sprig.spread *
                        (1.0F - 0.8F * share * share) * chance.between(0.7F, 1.15F);
    glm::vec2 end = start + off_the_stem(angle) * chance.between(0.3F, 0.55F);
    end = middle + (end - middle) * std::min(room / glm::distance(end, middle), 1.0F);
    painter.twig(start, end, sprig.twig_width);
    const float tone = chance.between(0.0F, 0.35F);
    for (int leaf = 0; leaf < sprig.leaves_per_shoot; ++leaf) {
      const float along = static_cast<float>(leaf + 1) / static_cast<float>(sprig.leaves_per_shoot);
      const glm::vec2 stalk = glm::mix(start, end, 0.15F + 0.85F * std::pow(along, 0.75F));
      const glm::vec2 way =
          off_the_stem(angle + (leaf % 2 == 0 ? 1.0F : -1.0F) * chance.between(0.2F, 1.5F)) *
          sprig.leaf_length;
      const glm::vec2 base = stalk + way * chance.between(0.0F, 0.25F);
      const glm::vec2 tip = base + way * chance.between(0.65F, 1.0F);
      painter.leaf(base, tip,
                   glm::mix(sprig.dark, sprig.light, tone + chance.between(0.0F, 0.65F)));
    }
  }
  return painter.finish();
}

}  // namespace crumple::content
