// An input is a glTF file's JSON, a null byte, and its buffer. They are put together as a .glb.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fuzzing.h"
#include "model/importers.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

using namespace crumple;
using fuzzing::insist;

namespace {

template <typename T, std::size_t count>
std::string raw(const std::array<T, count>& values) {
  return {reinterpret_cast<const char*>(values.data()), sizeof values};
}

std::string word(std::size_t value) { return raw(std::array{static_cast<std::uint32_t>(value)}); }

/// Views 0 and 1 hold four points, and six indices.
std::string seed(std::string_view node, std::string_view primitive, std::string_view accessors,
                 std::string_view more = "") {
  return fmt::format(R"({{"asset":{{"version":"2.0"}},"nodes":[{{"children":[1]}},{{"mesh":0{}}}],)"
                     R"("meshes":[{{"primitives":[{{{}}}]}}],"accessors":[{}],"buffers":[{{}}],)"
                     R"("bufferViews":[{{"buffer":0,"byteLength":48,"byteStride":12}},)"
                     R"({{"buffer":0,"byteOffset":48,"byteLength":12}}]{}}})",
                     node, primitive, accessors, more) +
         '\0' + raw(std::array<float, 12>{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}) +
         raw(std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3});
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const std::string points = R"({"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"})";
  fuzzing::write_seeds<std::string>(
      *count, *arguments,
      {seed(R"(,"scale":[-1,2,1])", R"("attributes":{"POSITION":0,"NORMAL":0},"indices":1)",
            points + R"(,{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"})"),
       seed(R"(,"weights":[0.5])",
            R"("attributes":{"POSITION":0},"mode":5,"targets":[{"POSITION":1}])",
            points +
                R"(,{"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":2,)"
                R"("indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0}}})"),
       seed(R"(,"skin":0)", R"("attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"mode":6)",
            points +
                R"(,{"componentType":5121,"count":4,"type":"VEC4"},{"bufferView":0,)"
                R"("byteOffset":2,"componentType":5120,"normalized":true,"count":4,"type":"VEC4"})",
            R"(,"skins":[{"joints":[0]}],"scenes":[{"nodes":[0]}])"),
       seed(R"(,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}})",
            R"("attributes":{"POSITION":0},"material":0)", points,
            R"(,"materials":[{"normalTexture":{"index":0,"scale":2},"emissiveFactor":[1,0,0]}],)"
            R"("textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":33071}],)"
            R"("images":[{"uri":"data:;base64,AAAA"},{"uri":"a%20b.png"}])")});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::uint8_t* end = std::find(data, data + size, 0);
  const std::string json(data, end);
  const std::string buffer(std::min(end + 1, data + size), data + size);
  const std::string bytes = "glTF" + word(2) + word(28 + json.size() + buffer.size()) +
                            word(json.size()) + "JSON" + json + word(buffer.size()) +
                            std::string("BIN\0", 4) + buffer;
  const authoring::ByteSource file{bytes.size(), [&](std::size_t offset, std::size_t count) {
                                     insist(offset + count <= bytes.size(),
                                            "a read is in the file");
                                     return bytes.substr(offset, count);
                                   }};
  const Result<authoring::Model> model = authoring::guarded("", [&] {
    authoring::Model read = authoring::import_gltf(file, {"model.glb", {}});
    authoring::mend(read, authoring::Spares::drop);
    return read;
  });
  if (!model) return 0;
  for (const authoring::Mesh& mesh : model->meshes) {
    insist(authoring::guarded("", [&] { check_mesh(mesh, model->materials.size()); }).ok(),
           "a mesh that was read is sound");
    const auto is_unit = [](Vec3 normal) { return std::abs(glm::length(normal) - 1) < 0.01F; };
    insist(!mesh.normals.empty() && std::ranges::all_of(mesh.normals, is_unit), "and has normals");
  }
  return 0;
}
