#pragma once

#include <utility>

#include "crumple/memory.h"

namespace crumple {

template <typename T, typename... Arguments>
Owned<T> make_owned(Memory memory, Arguments&&... arguments) {
  std::pmr::polymorphic_allocator<> allocator(memory);
  return Owned<T>(allocator.new_object<T>(std::forward<Arguments>(arguments)...), {memory});
}

}  // namespace crumple
