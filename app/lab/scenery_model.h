#pragma once

#include <variant>

#include "crumple/authoring/tree.h"
#include "crumple/scenery.h"

namespace crumple::app {

/// A kind of prop or a species, with its meshes.
struct SceneryModel {
  const authoring::Prop* prop() const { return std::get_if<authoring::Prop>(&thing); }
  const authoring::Model& model() const {
    return std::visit([](const auto& kind) -> const authoring::Model& { return kind.model; },
                      thing);
  }

  std::string name;
  std::variant<authoring::Prop, authoring::Tree> thing;
  std::optional<authoring::Model> coarse{};  ///< The low level of detail.
};

/// A run of units or a stand of trees, under one name.
struct SceneryGroup {
  std::string name;
  std::shared_ptr<const SceneryModel> model;
  std::vector<Pose> poses;
  bool is_labelled = false;  ///< Its name is shown to a player.
};

}  // namespace crumple::app
