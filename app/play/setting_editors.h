#pragma once
/// Widgets for the rows of a settings table. Each returns whether its value has been changed.

#include "crumple/settings.h"

namespace crumple::app {

/// Remembers the text that is being typed, and what was wrong with it.
struct EditorState {
  std::string filter;
  std::string problem;
};

/// Grouped by the first part of their keys. `defaults` are the same rows, to reset them to.
bool edit_settings(std::span<const Setting> rows, std::span<const Setting> defaults,
                   EditorState& state);

/// Shows the first row's `row.*` settings, and gives one that is changed to every row.
bool edit_every_row(ImpactSet& set, EditorState& state);

/// It cannot be dragged inside out.
bool edit_box(Box& box);
/// `selected` is the zone that is open.
bool edit_zones(std::vector<StiffnessZone>& zones, const Box& body, std::size_t& selected);

/// One line of text. With `on_enter`, only Enter changes it.
bool edit_text(const char* label, std::string& text, bool on_enter = false, const char* hint = "");

}  // namespace crumple::app
