#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace crumple::fuzzing {

inline void insist(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", what);
  std::abort();
}

/// Into the corpus folder, which is the last argument. Nothing is written if that is a file.
template <typename Seed = std::vector<std::uint8_t>>
void write_seeds(int count, char** arguments, const std::vector<Seed>& seeds) {
  for (std::size_t index = 0; index < seeds.size() && count > 1; ++index) {
    std::ofstream(std::string(arguments[count - 1]) + "/seed" + std::to_string(index),
                  std::ios::binary)
        << std::string(seeds[index].begin(), seeds[index].end());
  }
}

}  // namespace crumple::fuzzing
