#pragma once
/// The parts of the panel that are about things that break. Each returns what a button led to, if
/// one was pressed.

#include "play/setting_editors.h"
#include "scenario/stage.h"

namespace crumple::app {

/// A car's parts, with buttons, and its glass.
std::optional<Result<void>> show_parts(Stage& stage, std::size_t car);
/// Clear debris, Respawn all, and the settings of each kind of prop and tree.
std::optional<Result<void>> show_scenery(Stage& stage, EditorState& editor);

}  // namespace crumple::app
