#pragma once

#include "play/level.h"
#include "play/setting_editors.h"
#include "play/timings.h"

namespace crumple::app {

/// The debug panel.
class Panel {
 public:
  static constexpr float width = 400.0F;  ///< Pixels, down the right of the window.

  void show(Level& level, const Timings& timings);
  /// Adds the views that are switched on. The zone editor's are there only while it is shown.
  void draw_views(const Level& level, bool is_shown, DebugDrawing& drawing) const;
  /// Does to the first thing along a ray what the panel says that a click does.
  void click(Level& level, const Ray& ray);

 private:
  enum Tool { point_tool, wall_tool, pole_tool, scratch_tool, repair_tool, wash_tool, blast_tool };

  void show_car(Level& level);
  void show_settings(Level& level);
  void show_zones(Level& level);
  void show_saving(Level& level);
  void note(const Result<void>& result);

  std::size_t car_ = 0;  ///< The one that the panel is about.
  DebugViews views_;
  bool views_all_cars_ = false;
  int tool_ = point_tool;
  float hit_speed_ = 6.0F;
  EditorState editor_;
  std::size_t zone_ = 0;
  bool is_editing_zones_ = false;
  std::map<std::string, std::string> save_paths_;  ///< By car.
  std::string saved_;
};

}  // namespace crumple::app
