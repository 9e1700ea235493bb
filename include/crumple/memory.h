#pragma once

#include <memory>
#include <memory_resource>

namespace crumple {

/// Where the core takes its memory. It must outlive every object that was given it.
using Memory = std::pmr::memory_resource*;

inline Memory default_memory() { return std::pmr::get_default_resource(); }

/// Holds an object's private state in the game's memory resource.
template <typename T>
struct OwnedDeleter {
  Memory memory = nullptr;  ///< The resource that the object was allocated from.
  void operator()(T* object) const {
    std::pmr::polymorphic_allocator<>(memory).delete_object(object);
  }
};
template <typename T>
using Owned = std::unique_ptr<T, OwnedDeleter<T>>;

}  // namespace crumple
