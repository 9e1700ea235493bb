#pragma once
/// Debug views as plain lines and markers in world space, for any renderer to draw.

#include <array>
#include <string>
#include <vector>

#include "crumple/collision_shape.h"

namespace crumple {

class Body;

struct DebugViews {
  /// The lattice's outer faces, as dented: grey at rest, red at `max_displacement`.
  bool lattice = false;
  bool zones = false;    ///< Stiffness zones: green where soft, blue where stiff.
  bool sensors = false;  ///< From white to red as they read from 0 to 1.
  bool blocks = false;   ///< The collision, with a colour for each block. Only in a world.
  bool wheels = false;   ///< Each grounded wheel's contact and surface. Only in a world.
};

/// sRGB red, green, blue and opacity.
using DebugColour = std::array<std::uint8_t, 4>;

struct DebugLine {
  WorldPoint from{0.0};  ///< m, in world space.
  WorldPoint to{0.0};    ///< m, in world space.
  DebugColour colour{};  ///< sRGB and opacity, 0 to 255.
};

struct DebugMarker {
  WorldPoint point{0.0};  ///< m, in world space.
  DebugColour colour{};   ///< sRGB and opacity, 0 to 255.
  std::string label;      ///< Text to draw at the point.
};

/// `draw_debug` appends to a drawing, so clear the drawing each frame.
struct DebugDrawing {
  std::vector<DebugLine> lines;      ///< Line segments.
  std::vector<DebugMarker> markers;  ///< Labelled points.

  void clear() {
    lines.clear();
    markers.clear();
  }
};

/// The views of a body that stands alone. `World::draw_debug` gives those of a world.
CRUMPLE_API void draw_debug(const Body& body, const Pose& pose, const DebugViews& views,
                            DebugDrawing& drawing);
CRUMPLE_API void draw_debug(std::span<const Block> blocks, const Pose& pose, DebugDrawing& drawing);
CRUMPLE_API void draw_debug(const Box& box, const Pose& pose, DebugColour colour,
                            DebugDrawing& drawing);

}  // namespace crumple
