#include "call.h"

#include <cassert>
#include <limits>

namespace crumple::c {
namespace {

/// Bytes. A `size` outside these was never set, or is that of a pointer.
constexpr std::uint32_t least_size = 16;
constexpr std::uint32_t most_size = 4096;

/// It has no destructor, so the library can be unloaded while threads that used it live on.
thread_local std::array<char, 1024> last_error{};

}  // namespace

void copy_record(void* to, std::size_t to_size, const void* from, std::size_t from_size) {
  const std::size_t shared = std::min(to_size, from_size);
  std::memcpy(to, from, shared);
  std::memset(static_cast<std::byte*>(to) + shared, 0, to_size - shared);
}

Call::~Call() {
  for (Object* guard : claimed_) {
    if (guard != nullptr) guard->release();
  }
}

Object* Call::find(const Lookup& lookup, std::uint64_t handle, Kind kind) {
  Object* object = lookup.find(handle, kind);
  if (object == nullptr)
    fail(CRUMPLE_ERROR_HANDLE, "the ", name_of(kind), " handle ", lookup.fault_of(handle, kind));
  return object;
}

Object* Call::claim(std::uint64_t handle, Kind kind, bool is_change) {
  const Lookup lookup;
  Object* object = ok() ? find(lookup, handle, kind) : nullptr;
  if (object == nullptr || std::ranges::count(claimed_, object->guard) > 0) return object;
  if (object->guard->claim(is_change)) {
    assert(claimed_.back() == nullptr);
    *std::ranges::find(claimed_, nullptr) = object->guard;
    return object;
  }
  if (object->guard->is_changed_by_this_thread()) {
    fail(CRUMPLE_ERROR_BUSY, "a callback may not use the world that is calling it");
  } else {
    fail(CRUMPLE_ERROR_BUSY, "another thread is using the ", name_of(kind),
         object->guard != object ? " or its world" : "");
  }
  return nullptr;
}

std::size_t Call::checked_size(const void* record, const char* name) {
  std::uint32_t size = 0;
  std::memcpy(&size, record, sizeof size);
  if (size >= least_size && size <= most_size && size % sizeof(void*) == 0) return size;
  fail(CRUMPLE_ERROR_SIZE, name, " has the size ", size,
       "; allowed: its struct's sizeof, which is a multiple of ", sizeof(void*), " from ",
       least_size, " to ", most_size);
  return 0;
}

ByteSpan Call::bytes(const std::uint8_t* first, std::uint64_t count, const char* name) {
  if (count > static_cast<std::uint64_t>(std::numeric_limits<std::ptrdiff_t>::max()))
    fail(CRUMPLE_ERROR_ARGUMENT, name, " has the length ", count, ", which nothing in memory has");
  if (count == 0 || stride_of(first, name) == 0) return {};
  return {first, static_cast<std::size_t>(count)};
}

std::vector<CollisionShape> Call::shapes(const crumple_shape* first, std::size_t count,
                                         const char* name) {
  return in_all(first, count, name, [&](const crumple_shape& shape) {
    return CollisionShape{choice(shape.kind, CollisionShape::Kind::capsule, "a shape's kind"),
                          in_all(shape.points, shape.point_count, "a shape's points", each_from_c),
                          shape.radius};
  });
}

bool Call::has(std::uint32_t index, std::size_t count, const char* name) {
  if (index >= count)
    fail(CRUMPLE_ERROR_ARGUMENT, "there is no ", name, " ", index, ": there are ", count);
  return index < count;
}

crumple_status Call::finish() const {
  if (!ok()) std::snprintf(last_error.data(), last_error.size(), "%s", message().c_str());
  return status_;
}

}  // namespace crumple::c

uint32_t crumple_api_version() { return CRUMPLE_API_VERSION; }

const char* crumple_last_error() { return crumple::c::last_error.data(); }

uint64_t crumple_material_named(const char* name) {
  return crumple::material_named(crumple::c::text_of(name)).value;
}
