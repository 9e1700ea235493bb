#ifndef CRUMPLE_CRUMPLE_H
#define CRUMPLE_CRUMPLE_H
/// Crumple's C API. Link `crumple_c`. These rules hold for every function.
///
/// Errors.  A function returns `CRUMPLE_OK` or an error, which `crumple_last_error` puts in words.
///          A pointer may be null only where its comment says so, or where its count is 0.
///          A number, handle or pointer that a function gives is 0 after an error.
/// Handles. They are numbers that are never used twice, and 0 is null. One that is null, destroyed,
///          of another kind or made up is an error. No object needs those that it was made from.
/// Structs. Zero one, set `size` to its `sizeof`, then fill it in; for one that the library fills,
///          `size` alone will do. Later versions only add fields at the end. Fields beyond `size`
///          read as 0 and are not written. Those that the library does not know are not read, and
///          are written as 0. A struct without a `size` never changes.
/// Arrays.  The `size` of the first record is the stride of all. A function that takes `capacity`
///          and `count` writes up to `capacity` records, and sets `*count` to how many there are.
/// Memory.  Nothing that you pass is kept, but for the physics table's and the log's `user`. Text
///          is UTF-8 with a closing zero, and a null text is an empty one.
/// Threads. Use an object from one thread at a time; a world, its bodies and its atlas are one
///          object. Functions marked "Shared" may run on many threads at once. A call that breaks
///          this rule, or comes from one of that world's callbacks, gives `CRUMPLE_ERROR_BUSY`.
/// Units.   SI, with angles in radians. Axes are right-handed: +Y up, +Z forward, +X to the left.

#include "crumple/c/base.h"
#include "crumple/c/body.h"
#include "crumple/c/commands.h"
#include "crumple/c/cooked.h"
#include "crumple/c/definition.h"
#include "crumple/c/drawing.h"
#include "crumple/c/events.h"
#include "crumple/c/feedback.h"
#include "crumple/c/network.h"
#include "crumple/c/physics.h"
#include "crumple/c/saves.h"
#include "crumple/c/scenery.h"
#include "crumple/c/settings.h"
#include "crumple/c/world.h"

#endif
