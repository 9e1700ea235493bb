#include "handles.h"

#include <array>
#include <mutex>
#include <unordered_map>

#include "words.h"

namespace crumple::c {
namespace {

/// A handle's top byte is this plus its kind, and the rest is a serial number. It fits a signed
/// integer, which is all that some languages have.
constexpr std::uint64_t first_mark = 0x40;
constexpr unsigned serial_bits = 56;

constexpr std::array<std::string_view, 7> kind_names{"settings", "definition", "body",  "mesh",
                                                     "atlas",    "world",      "cooked"};

struct Table {
  std::shared_mutex mutex;
  std::unordered_map<std::uint64_t, std::unique_ptr<Object>> objects;
  std::array<std::uint64_t, kind_names.size()> issued{};
};

/// It is never destroyed: at exit, a world would call into an engine that is gone.
Table& table() {
  static auto* const only = new Table;
  return *only;
}

std::uint64_t kind_in(std::uint64_t handle) { return (handle >> serial_bits) - first_mark; }

const void* this_thread() {
  static thread_local const char mark = 0;
  return &mark;
}

}  // namespace

std::string_view name_of(Kind kind) { return kind_names[static_cast<std::size_t>(kind)]; }

bool Object::claim(bool is_change) {
  int users = users_.load();
  do {
    if (users < 0 || (is_change && users > 0)) return false;
  } while (!users_.compare_exchange_weak(users, is_change ? -1 : users + 1));
  if (is_change) changer_ = this_thread();
  return true;
}

void Object::release() {
  if (users_ > 0) {
    --users_;
    return;
  }
  changer_ = nullptr;
  users_ = 0;
}

bool Object::is_changed_by_this_thread() const { return changer_ == this_thread(); }

Lookup::Lookup() : lock_(table().mutex) {}

Object* Lookup::find(std::uint64_t handle, Kind kind) const {
  if (kind_in(handle) != static_cast<std::uint64_t>(kind)) return nullptr;
  const auto found = table().objects.find(handle);
  return found == table().objects.end() ? nullptr : found->second.get();
}

std::string Lookup::fault_of(std::uint64_t handle, Kind kind) const {
  if (handle == 0) return "is null";
  const std::uint64_t found = kind_in(handle);
  const std::uint64_t serial = handle & ((std::uint64_t{1} << serial_bits) - 1);
  if (found >= kind_names.size() || serial == 0 || serial > table().issued[found])
    return words("is ", handle, ", which the library never gave out");
  if (found == static_cast<std::uint64_t>(kind)) return "is stale: its object has been destroyed";
  return words("is of another kind: ", kind_names[found]);
}

std::uint64_t register_object(Kind kind, std::unique_ptr<Object> object) {
  const std::lock_guard lock(table().mutex);
  const auto index = static_cast<std::size_t>(kind);
  const std::uint64_t handle = (first_mark + index) << serial_bits | ++table().issued[index];
  object->handle = handle;
  table().objects.emplace(handle, std::move(object));
  return handle;
}

std::unique_ptr<Object> unregister_object(std::uint64_t handle) {
  const std::lock_guard lock(table().mutex);
  auto node = table().objects.extract(handle);
  return node ? std::move(node.mapped()) : nullptr;
}

}  // namespace crumple::c
