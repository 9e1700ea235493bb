#pragma once
/// What is written over the picture.

#include "render/renderer.h"
#include "scenario/stage.h"

namespace crumple::app {

void show_help(bool has_gamepad);
/// The player's speed and surface, under a line of `status`.
void show_dashboard(const Lab& lab, const std::string& status, float frame_seconds);
/// In a red box above the dashboard, if there is one.
void show_reload_problem(const std::string& problem);
/// Names the level's things, and the markers of the debug views.
void show_labels(const Stage& stage, const DebugDrawing& drawing, const View& view);

}  // namespace crumple::app
