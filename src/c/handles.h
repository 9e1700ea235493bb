#pragma once
/// The one table of handles, and the claims that keep two calls out of one object.

#include <atomic>
#include <cstdint>
#include <memory>
#include <shared_mutex>
#include <string>
#include <string_view>

namespace crumple::c {

enum class Kind : std::uint8_t { settings, definition, body, mesh, atlas, world, cooked };

std::string_view name_of(Kind kind);

struct Object {
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  /// Never waits: returns false if the claim would overlap another call's, and either is a change.
  bool claim(bool is_change);
  void release();
  bool is_changed_by_this_thread() const;

  std::uint64_t handle = 0;
  /// What a call claims in order to use this: for a world's body or atlas, the world.
  Object* guard = this;

 private:
  std::atomic<int> users_ = 0;  ///< Readers, or -1 for one call that changes it.
  std::atomic<const void*> changer_ = nullptr;
};

/// A shared lock on the table: while it lives, no object is removed.
class Lookup {
 public:
  Lookup();
  Object* find(std::uint64_t handle, Kind kind) const;
  /// Why `find` gave null, as words that follow the handle's name in a message.
  std::string fault_of(std::uint64_t handle, Kind kind) const;

 private:
  std::shared_lock<std::shared_mutex> lock_;
};

std::uint64_t register_object(Kind kind, std::unique_ptr<Object> object);
/// The caller destroys the object outside the table's lock, since its destructor may call the game.
std::unique_ptr<Object> unregister_object(std::uint64_t handle);

/// Makes a `T` of what it is given, and returns the handle.
template <typename T>
inline constexpr auto new_handle = []<typename... Arguments>(Arguments&&... arguments) {
  return register_object(T::kind, std::make_unique<T>(std::forward<Arguments>(arguments)...));
};

}  // namespace crumple::c
