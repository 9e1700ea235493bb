#ifndef CRUMPLE_C_BASE_H
#define CRUMPLE_C_BASE_H
/// Errors, handles and plain values. crumple/crumple.h gives the rules of the whole API.

#include <stdint.h>

#if !defined(_WIN32)
#define CRUMPLE_C_API __attribute__((visibility("default")))
#define CRUMPLE_CALL
#elif defined(CRUMPLE_BUILDING_C)
#define CRUMPLE_C_API __declspec(dllexport)
#define CRUMPLE_CALL __cdecl
#else
#define CRUMPLE_C_API __declspec(dllimport)
#define CRUMPLE_CALL __cdecl
#endif

/// Begins a function that returns a status.
#define CRUMPLE_FUNCTION CRUMPLE_C_API crumple_status CRUMPLE_CALL

/// Grows whenever a function, field or constant is added.
#define CRUMPLE_API_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

/// Later versions may add to any list of constants, so pass over a value that you do not know.
typedef int32_t crumple_status;
enum {
  CRUMPLE_OK = 0,
  CRUMPLE_ERROR_HANDLE = 1,    ///< A handle is null, destroyed, of another kind, or made up.
  CRUMPLE_ERROR_ARGUMENT = 2,  ///< A pointer is null, or a constant, index or key is unknown.
  CRUMPLE_ERROR_SIZE = 3,      ///< A `size` is no multiple of a pointer's from 16 to 4096.
  CRUMPLE_ERROR_BUSY = 4,      ///< The object is in a call already.
  CRUMPLE_ERROR_REFUSED = 5,   ///< A value is out of range, or the object's state forbids the call.
  CRUMPLE_ERROR_PHYSICS = 6    ///< A callback gave a malformed answer. The step went on without it.
};

/// 0 is false, and all else true.
typedef uint32_t crumple_bool;

typedef uint64_t crumple_settings;    ///< The values of one table of settings.
typedef uint64_t crumple_definition;  ///< All that bodies of one kind share.
typedef uint64_t crumple_body;        ///< One body's damage, alone or in a world.
typedef uint64_t crumple_mesh;        ///< Vertices that are prepared for denting on the CPU.
typedef uint64_t crumple_atlas;       ///< The texture through which a GPU draws damage.
typedef uint64_t crumple_world;

/// What a rigid body is to the game. A set of kinds is a number with the bit `1 << kind` for each.
enum {
  CRUMPLE_KIND_WORLD = 0,
  CRUMPLE_KIND_VEHICLE = 1,
  CRUMPLE_KIND_CHARACTER = 2,
  CRUMPLE_KIND_PROP = 3,
  CRUMPLE_KIND_TREE = 4,
  CRUMPLE_KIND_PART = 5,
  CRUMPLE_KIND_DEBRIS = 6,
  CRUMPLE_KIND_FIRST_CUSTOM = 16,
  CRUMPLE_KIND_LAST = 31
};

/// A direction, or a point in body space.
typedef struct crumple_vec3 {
  float x, y, z;  ///< For a point, in m.
} crumple_vec3;

/// A point in the world.
typedef struct crumple_point {
  double x, y, z;  ///< m.
} crumple_point;

/// A rotation, of unit length. All zeros is no rotation.
typedef struct crumple_quat {
  float x, y, z, w;  ///< `w` is the real part.
} crumple_quat;

/// Where a body's space lies in the world.
typedef struct crumple_pose {
  crumple_point position;  ///< Of the body's origin: m, in world space.
  crumple_quat rotation;   ///< From body space to world space. Unit length.
} crumple_pose;

typedef struct crumple_box {
  crumple_vec3 min, max;  ///< The lowest and highest corners, in m.
} crumple_box;

/// An amount, or a rate, of each channel of dirt.
typedef struct crumple_dirt {
  float dust, mud, snow, wet;  ///< As amounts, 0 (clean) to 1 (covered).
} crumple_dirt;

enum {
  CRUMPLE_SHAPE_HULL = 0,    ///< Of four or more points.
  CRUMPLE_SHAPE_SPHERE = 1,  ///< About one point.
  CRUMPLE_SHAPE_CAPSULE = 2  ///< Between two points.
};

/// One convex piece of collision, in body space.
typedef struct crumple_shape {
  uint32_t size;               ///< `sizeof` this struct.
  uint32_t kind;               ///< A `CRUMPLE_SHAPE_*`.
  const crumple_vec3* points;  ///< m, in body space.
  uint32_t point_count;        ///< The number of `points`.
  float radius;                ///< m. Spheres and capsules only.
  /// Set by the library, for a block. Among one body's blocks, it changes whenever the geometry
  /// does.
  uint64_t key;
  uint32_t source;    ///< Set by the library: the index of the shape that a block was cut from.
  uint32_t reserved;  ///< Padding. Leave it 0.
} crumple_shape;

/// The `CRUMPLE_API_VERSION` of the library that is loaded.
CRUMPLE_C_API uint32_t CRUMPLE_CALL crumple_api_version(void);

/// Why this thread's last failed call failed. Never null, and valid until the next one fails.
CRUMPLE_C_API const char* CRUMPLE_CALL crumple_last_error(void);

/// The id of a ground material. Letter case does not matter, and no name gives 0: unknown ground.
CRUMPLE_C_API uint64_t CRUMPLE_CALL crumple_material_named(const char* name);

#ifdef __cplusplus
}
#endif
#endif
