#pragma once

#include "body/image.h"
#include "crumple/saves.h"

namespace crumple {

/// Whether the image is of a body that is undamaged and clean.
bool is_untouched(const BodyImage& image);
/// Adds what restoring `saved` to `body` would not bring back exactly.
void add_load_losses(const Body& body, const BodyImage& saved, std::vector<LoadLoss>& losses);

}  // namespace crumple
