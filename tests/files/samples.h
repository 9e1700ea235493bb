#pragma once
/// Small models to change and to save.

#include <nlohmann/json.hpp>

#include "crumple/authoring/model.h"
#include "support/files.h"

namespace crumple::testing {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Words = std::vector<std::string>;

template <typename T>
std::string raw_bytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// A glTF file of one mesh, "Body", with its buffer. Untouched, it is a tetrahedron.
struct Sample {
  explicit Sample(const std::vector<Vec3>& points = {{0, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 4}},
                  const std::vector<std::uint32_t>& indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3})
      : buffer(raw_bytes(points) + raw_bytes(indices)) {
    json["accessors"][0]["count"] = points.size();
    json["accessors"][1]["count"] = indices.size();
    json["bufferViews"][0]["byteLength"] = json["bufferViews"][1]["byteOffset"] =
        12 * points.size();
    json["bufferViews"][1]["byteLength"] = 4 * indices.size();
  }

  Sample& with(const std::string& pointer, const std::string& value) {
    json[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(value);
    return *this;
  }
  /// As `car/car.gltf` and `car/car.bin`.
  std::string write(const Scratch& scratch) const {
    scratch.write("car/car.bin", buffer);
    return scratch.write("car/car.gltf", json.dump());
  }
  Result<authoring::Model> read() const { return authoring::read_model(write(Scratch())); }

  std::string buffer;
  nlohmann::json json = nlohmann::json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": "Body"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3"},
                  {"bufferView": 1, "componentType": 5125, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0}, {"buffer": 0}], "buffers": [{"uri": "car.bin"}]})");
};

inline const std::string tetrahedron_obj =
    "o Body\nv 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 4\nusemtl Paint\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 "
    "4\n";

inline std::string as_utf16(std::string_view ascii) {
  std::string wide = "\xff\xfe";
  for (const char letter : ascii) wide += {letter, '\0'};
  return wide;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

}  // namespace crumple::testing
