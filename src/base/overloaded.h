#pragma once

namespace crumple {

/// For `std::visit`, with one function for each alternative. A missing one does not compile.
template <typename... Functions>
struct Overloaded : Functions... {
  using Functions::operator()...;
};

}  // namespace crumple
