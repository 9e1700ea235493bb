#pragma once
/// Fitting turns any model of a tree or a pole into a species. docs/trees.md gives the file's
/// format.

#include "crumple/authoring/prop.h"

namespace crumple::authoring {

/// What a species file says.
struct TreeSettings {
  Stance stance{};  ///< Which model, and how it stands.
  /// Height, radius, mass and break energy are worked out from the model unless they are given.
  Given<Species> species{};
};

struct Tree {
  Model model;      ///< Its origin is on the ground, in the middle of the trunk.
  Species species;  ///< For `Scenery::define`.
};

/// The stance's `model` is not read.
Result<Tree> fit_tree(Model model, const TreeSettings& settings);

/// The error lists every problem, one to a line.
Result<TreeSettings> read_tree_file(const std::filesystem::path& path);
Result<TreeSettings> parse_tree_file(std::string_view bytes, const std::filesystem::path& path);

}  // namespace crumple::authoring
