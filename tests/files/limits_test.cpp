#include <fmt/core.h>

#include "crumple/authoring/toml_reading.h"
#include "files/samples.h"

namespace crumple::testing {
namespace {

/// Under a limit on memory, which a refusal that came too late would run into.
void expect_refusal_in([[maybe_unused]] int megabytes, const std::string& file,
                       const std::string& message) {
#ifdef __SANITIZE_ADDRESS__
  const Outcome outcome = run_crumple({"check", file});
#else
  const Outcome outcome =
      run({"prlimit", fmt::format("--data={}000000", megabytes), CRUMPLE_PROGRAM, "check", file});
#endif
  EXPECT_EQ(outcome.status, 2) << message;
  EXPECT_THAT(outcome.errors, HasSubstr(message));
}

void expect_refusal_in_200_mb(const std::string& file, const std::string& message) {
  expect_refusal_in(200, file, message);
}

/// The rest is a hole, which takes no room on the disk.
std::string grown(const std::string& file, std::size_t size) {
  fs::resize_file(file, size);
  return file;
}

TEST(Limits, ALargeFileOfAnyKindIsRefusedUnread) {
  const Scratch scratch;
  for (const char* name : {"a.gltf", "a.obj", "a.fbx", "a.toml", "a.csv", "a.wav", "a.save"})
    expect_refusal_in_200_mb(grown(scratch.write(name, ""), 600'000'000),
                             "has 600000000 bytes; allowed");
  for (const char* name : {"a.glb", "a.cooked"})
    expect_refusal_in_200_mb(grown(scratch.write(name, ""), 1'100'000'000),
                             "allowed: up to 1073741824");
}

TEST(Limits, TrianglesAreCountedBeforeABufferIsRead) {
  const Scratch scratch;
  Sample sample;
  sample.with("/accessors/1/count", "60000003").with("/bufferViews/1/byteLength", "240000012");
  const std::string gltf = sample.write(scratch);
  grown(scratch / "car/car.bin", 250'000'000);
  expect_refusal_in_200_mb(gltf, "allowed: up to 20000000 triangles");

  nlohmann::json embedded = sample.json;
  embedded["buffers"][0]["uri"] = "data:;base64,@";
  std::string text = embedded.dump();
  // An embedded buffer is a string of the JSON. Beside the text, nlohmann's lexer holds a string
  // twice, in arrays that grow by doubling, and its tree holds a third copy.
  expect_refusal_in(450, scratch.write("a.gltf", text.replace(text.find('@'), 1, 80'000'000, 'A')),
                    "allowed: up to 20000000 triangles");

  const std::string json = sample.with("/buffers/0", "{}").json.dump();
  const auto size = static_cast<std::uint32_t>(json.size());
  const std::string start = "glTF" + raw_bytes<std::uint32_t>({2, 250'000'028 + size, size}) +
                            "JSON" + json + raw_bytes<std::uint32_t>({250'000'000}) + "BIN";
  expect_refusal_in_200_mb(grown(scratch.write("a.glb", start), 250'000'028 + size),
                           "allowed: up to 20000000 triangles");
}

TEST(Limits, ASmallGltfFileCannotAskForMuch) {
  const Scratch scratch;
  const std::string copies = "[" + repeated(R"({"mesh": 0},)", 20'000) + "{}]";
  const std::vector<std::pair<Sample, std::string>> cases{
      {Sample({{0, 0, 0}}, std::vector<std::uint32_t>(3003))
           .with("/scenes", "[]")
           .with("/nodes", copies),
       "too much geometry"},
      {Sample().with("/accessors/0",
                     R"({"componentType": 5126, "count": 50000000, "type": "VEC3"})"),
       "an accessor with no buffer view"},
      {Sample().with(
           "/bufferViews/0/extensions/EXT_meshopt_compression",
           R"({"buffer": 0, "byteLength": 48, "count": 80000000, "byteStride": 12, "mode": "ATTRIBUTES"})"),
       "meshopt data is damaged"}};
  for (const auto& [sample, message] : cases)
    expect_refusal_in_200_mb(sample.write(scratch), message);
  expect_refusal_in_200_mb(scratch.write("a.gltf", R"({"nodes": [)" + repeated("{},", 4'000'000)),
                           "too many nodes");
  expect_refusal_in_200_mb(scratch.write("a.gltf", R"({"extras": [)" + repeated("{},", 4'000'000)),
                           "too many values");
}

TEST(Limits, JsonThatIsDamagedAtItsLastByteIsNotCalledTruncated) {
  const Scratch scratch;
  expect_refusal_in_200_mb(scratch.write("a.gltf", R"({"scene": 0,})"), "its JSON is damaged");
  expect_refusal_in_200_mb(scratch.write("a.gltf", R"({"scene": 0)"), "the file is truncated");
}

TEST(Limits, ObjAndFbxAreCountedBeforeAssimpReadsThem) {
  const Scratch scratch;
  const std::string face = "f" + repeated(" 1 2 3 4", 250) + "\n";
  expect_refusal_in_200_mb(scratch.write("a.obj", tetrahedron_obj + repeated(face, 20'100)),
                           "too much geometry");
  expect_refusal_in_200_mb(
      scratch.write("a.fbx", "Objects: {\n\tPolygonVertexIndex: *60000003 {\n"),
      "too much geometry");
  expect_refusal_in_200_mb(scratch.write("a.fbx", repeated("A: {\n", 100'000)),
                           "nested too deeply");

  const std::string header =
      std::string("Kaydara FBX Binary  \0\x1a\0", 23) + raw_bytes<std::uint32_t>({7400});
  expect_refusal_in_200_mb(scratch.write("a.fbx", header + raw_bytes<std::uint32_t>({71, 1, 13}) +
                                                      "\x12PolygonVertexIndexi" +
                                                      raw_bytes<std::uint32_t>({60'000'003, 1, 0})),
                           "too much geometry");
  expect_refusal_in_200_mb(
      scratch.write(
          "a.fbx", header + repeated(raw_bytes<std::uint32_t>({1'400'027, 0, 0}) + "\1A", 100'000)),
      "nested too deeply");
}

TEST(Limits, FbxQuadsAndInstancesAreCountedBeforeTheyAreCopied) {
  std::string nodes;
  std::string links;
  for (int id = 2; id < 1002; ++id) {
    nodes += fmt::format("Model: {}, \"Model::copy\", \"Mesh\" {{\n}}\n", id);
    links += fmt::format("C: \"OO\",{0},0\nC: \"OO\",1,{0}\n", id);
  }
  const std::string text = fmt::format(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
  FBXVersion: 7400
}}
Objects: {{
  Geometry: 1, "Geometry::", "Mesh" {{
    Vertices: *12 {{
      a: 0,0,0,1,0,0,1,1,0,0,1,0
    }}
    PolygonVertexIndex: *40004 {{
      a: {}0,1,2,-4
    }}
  }}
{}}}
Connections: {{
{}}}
)",
                                       repeated("0,1,2,-4,", 10'000), nodes, links);
  expect_refusal_in_200_mb(Scratch().write("a.fbx", text), "too much geometry");
}

TEST(Limits, DotsAndCommasInTomlTextAreNotCounted) {
  const std::string text = "model = 'sedan' # " + repeated("a.b,", 600'000);
  EXPECT_EQ(run_crumple({"check", Scratch().write("a.toml", text)}).status, 0);
}

TEST(Limits, ALongLineOfNumbersIsNotTakenForAKey) {
  const std::string text = "b = 'etc.'\n'a' = [" + repeated("1.5, ", 100'000) + "]";
  EXPECT_EQ(must(authoring::parse_toml(text, "a.toml")).items.at(0).items.size(), 100'000U);
}

TEST(Limits, TomlPastALimitIsRefused) {
  const Scratch scratch;
  std::string keys;
  for (int key = 0; key < 50'000; ++key) keys += fmt::format("key{} = 1\n", key);
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"a = [" + repeated("1,", 4'000'000) + "]", "too many values"},
           {"a = [" + repeated("1,", 500'000) + "]", "too many values"},
           {repeated("a.", 200'000) + "a = 1", "a key has too many parts"},
           {repeated(R"("a,".)", 200'000) + "a = 1", "a key has too many parts"},
           {repeated("'a,' . b.", 200'000) + "a = 1", "a key has too many parts"},
           {repeated(repeated("a.", 4000) + "a = {b = 1, ", 200) + "c = 1" + repeated("}", 200),
            "a key has too many parts"},
           {repeated("a.", 32) + "a = 1", "a key has too many parts"},
           {"a = " + repeated("[", 100'000), "nested"},
           {keys, "a table has 50000 keys"},
           {repeated("[[vehicle]]\n", 257), "vehicle: there are 257; allowed: up to 256"}}) {
    expect_refusal_in_200_mb(scratch.write("a.toml", text), message);
  }
}

}  // namespace
}  // namespace crumple::testing
