#pragma once
/// Lossless compression of numbers that vary smoothly over a lattice.

#include "body/image.h"
#include "crumple/bytes.h"

namespace crumple {

/// `hints`, if there are any, are planes that these may be much like.
Bytes compress(std::span<const Plane> planes, glm::ivec3 counts, std::span<const Plane> hints = {});
/// False if the bytes are malformed, or give a number beyond `least` or `most`.
bool expand(ByteSpan bytes, std::span<Plane> planes, glm::ivec3 counts, int least, int most,
            std::span<const Plane> hints = {});

}  // namespace crumple
