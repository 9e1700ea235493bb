#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace crumple::authoring {

/// Disjoint sets of vertices.
class UnionFind {
 public:
  explicit UnionFind(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t root_of(std::uint32_t vertex) {
    while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
    return vertex;
  }
  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t root = root_of(b);
    parents_[root_of(a)] = root;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace crumple::authoring
