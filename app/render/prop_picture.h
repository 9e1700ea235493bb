#pragma once

#include "crumple/authoring/prop.h"

namespace crumple::app {

/// The prop whole, beside its pieces drawn apart. It starts an OpenGL context of its own.
authoring::Pixels prop_picture(const authoring::Prop& prop);

}  // namespace crumple::app
