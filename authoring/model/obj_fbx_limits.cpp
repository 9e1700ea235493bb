// Counts what an OBJ or FBX file holds, in little time and memory.

#include <algorithm>
#include <charconv>

#include "model/importers.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

/// Each without its indent. One that is longer than a block is cut in pieces.
template <typename Use>
void for_each_line(const ByteSource& file, const Use& use) {
  constexpr std::size_t block_size = std::size_t{1} << 18U;
  for (std::size_t offset = 0; offset < file.size;) {
    const std::string block = file.part(offset, block_size);
    const std::size_t last = block.size() == block_size ? block.rfind('\n') : std::string::npos;
    std::string_view rest(block.data(), last == std::string::npos ? block.size() : last + 1);
    offset += rest.size();
    while (!rest.empty()) {
      std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      while (!line.empty() && line.front() <= ' ') line.remove_prefix(1);
      if (!line.empty()) use(line);
    }
  }
}

void check_fbx_depth(std::size_t depth) {
  if (depth > limits::nesting)
    refuse("its records are nested too deeply; allowed: up to {} levels", limits::nesting);
}

/// Assimp makes a vertex of each corner, and there are at least a third as many triangles.
void add_fbx_corners(GeometryCounter& counter, std::size_t corners) {
  counter.add(corners / 3, corners, 0);
}

void check_text_fbx(const ByteSource& file) {
  constexpr std::string_view corners_label = "PolygonVertexIndex: *";
  GeometryCounter counter;
  std::size_t depth = 0;
  for_each_line(file, [&](std::string_view line) {
    if (line.starts_with("Model:")) counter.add(0, 0);
    if (line.starts_with(corners_label)) {
      std::uint32_t corners = 0;
      std::from_chars(line.data() + corners_label.size(), line.data() + line.size(), corners);
      add_fbx_corners(counter, corners);
    }
    if (line.front() == ';') return;
    for (std::size_t at = 0; (at = line.find('{', at)) != std::string_view::npos; ++at)
      check_fbx_depth(++depth);
    for (std::size_t at = 0; (at = line.find('}', at)) != std::string_view::npos; ++at)
      depth -= depth > 0 ? 1 : 0;
  });
}

/// A record is its end, the number and size of its values, its name, the values, and more records.
/// What makes no sense is left for Assimp to refuse.
void check_binary_fbx(const ByteSource& file) {
  const std::size_t word = number_at(file.part(23, 4), 0, 4) >= 7500 ? 8 : 4;
  GeometryCounter counter;
  std::vector<std::size_t> ends;
  std::string block;
  for (std::size_t at = 27, block_at = 0; at < file.size;) {
    if (at + 512 > block_at + block.size()) block = file.part(block_at = at, 8192);
    const std::string_view record = std::string_view(block).substr(at - block_at);
    while (!ends.empty() && ends.back() <= at) ends.pop_back();
    const std::size_t end = number_at(record, 0, word);
    const std::size_t values_size = number_at(record, 2 * word, word);
    const std::size_t name_size = number_at(record, 3 * word, 1);
    const std::size_t values_at = 3 * word + 1 + name_size;
    if ((end == 0 && ends.empty()) || values_at > record.size() || values_size > file.size) return;
    const std::string_view name = record.substr(3 * word + 1, name_size);
    if (name == "Model") counter.add(0, 0);
    if (name == "PolygonVertexIndex") add_fbx_corners(counter, number_at(record, values_at + 1, 4));
    if (end != 0) ends.push_back(end);
    check_fbx_depth(ends.size());
    at += values_at + values_size;
  }
}

}  // namespace

void check_obj_limits(const ByteSource& file) {
  GeometryCounter counter;
  for_each_line(file, [&](std::string_view line) {
    if (line.size() < 2 || line[1] > ' ') return;
    if (line[0] == 'v') counter.add(0, 1, 0);
    if (line[0] == 'o' || line[0] == 'g') counter.add(0, 0);
    if (line[0] != 'f') return;
    std::size_t corners = 0;
    for (std::size_t at = 2; at < line.size(); ++at)
      corners +=
          static_cast<std::size_t>(line[at] > ' ') & static_cast<std::size_t>(line[at - 1] <= ' ');
    counter.add(std::max<std::size_t>(corners, 2) - 2, 0, 0);
  });
}

void check_fbx_limits(const ByteSource& file) {
  (file.part(0, 18) == "Kaydara FBX Binary" ? check_binary_fbx : check_text_fbx)(file);
}

}  // namespace crumple::authoring
