// Finds a glTF file's JSON, and measures it before a tree is built of it.

#include <algorithm>

#include "crumple/authoring/typed_text.h"
#include "model/gltf_document.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

/// The JSON and the binary chunk of a `.glb` file.
std::pair<ByteSource, ByteSource> glb_chunks(const ByteSource& file) {
  const std::string header = file.part(0, 20);
  const std::size_t promised = header.size() < 20 ? 20 : number_at(header, 8);
  if (promised > file.size)
    refuse("the file is truncated: it has {} of its {} bytes", file.size, promised);
  if (number_at(header, 4) != 2) refuse("it is glTF {}; allowed: glTF 2", number_at(header, 4));
  std::pair<ByteSource, ByteSource> chunks;
  // The format puts these two first.
  for (std::size_t at = 12, seen = 0; at + 8 <= promised && seen < 2; ++seen) {
    const std::string label = file.part(at, 8);
    const std::size_t start = at + 8;
    const ByteSource chunk{number_at(label, 0),
                           [&file, start](std::size_t offset, std::size_t count) {
                             return file.read(start + offset, count);
                           }};
    at = start + chunk.size;
    if (at > file.size) refuse("the file is truncated: a chunk runs past its end");
    if (label.ends_with("JSON")) chunks.first = chunk;
    if (label.substr(4, 3) == "BIN") chunks.second = chunk;
  }
  return chunks;
}

/// Follows nlohmann's parser through the text without building a tree, which takes many times the
/// memory of its text and is copied by recursion. Refuses JSON that is damaged or past the limits.
class JsonLimits final : public Json::json_sax_t {
 public:
  explicit JsonLimits(std::string_view text) : text_(text) {}

  bool null() override { return add_value(); }
  bool boolean(bool /*value*/) override { return add_value(); }
  bool number_integer(number_integer_t /*value*/) override { return add_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return add_value(); }
  bool number_float(double /*value*/, const string_t& /*text*/) override { return add_value(); }
  bool string(string_t& /*value*/) override { return add_value(); }
  bool binary(binary_t& /*value*/) override { return add_value(); }
  bool key(string_t& key) override {
    if (depth_ == 1) is_in_nodes_ = key == "nodes";
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return add_value(1); }
  bool start_array(std::size_t /*size*/) override { return add_value(1); }
  bool end_object() override { return depth_-- > 0; }
  bool end_array() override { return depth_-- > 0; }
  bool parse_error(std::size_t at, const std::string& /*token*/,
                   const Json::exception& problem) override {
    if (at > text_.size()) refuse("the file is truncated: its JSON does not end");
    const std::string_view reason = problem.what();
    const std::string_view rest = text_.substr(at - 1, 30);
    refuse("its JSON is damaged at line {}, before \"{}\": {}",
           1 + std::ranges::count(text_.substr(0, at), '\n'),
           rest.substr(0, rest.find_first_of("\r\n")), reason.substr(reason.find(": ") + 2, 150));
  }

 private:
  bool add_value(std::size_t levels = 0) {
    if (is_in_nodes_ && depth_ == 2 && ++nodes_ > limits::nodes)
      refuse("it has too many nodes; allowed: up to {}", limits::nodes);
    depth_ += levels;
    if (depth_ > limits::nesting)
      refuse("its JSON is nested too deeply; allowed: up to {} levels", limits::nesting);
    if (++values_ > limits::json_values)
      refuse("its JSON has too many values; allowed: up to {}", limits::json_values);
    return true;
  }

  std::string_view text_;
  std::size_t depth_ = 0;
  std::size_t values_ = 0;
  std::size_t nodes_ = 0;
  bool is_in_nodes_ = false;
};

}  // namespace

GltfDocument::GltfDocument(const ByteSource& file, const ModelFolder& folder) : folder_(folder) {
  const auto [json, binary] =
      file.part(0, 4) == "glTF" ? glb_chunks(file) : std::pair(file, ByteSource{});
  if (json.size > limits::json_bytes) {
    refuse("its JSON has {} bytes; allowed: up to {}. Export it as .glb, or with separate buffers",
           json.size, limits::json_bytes);
  }
  std::string bytes = json.all();
  // Some exporters pad a .glb file's JSON with null bytes, and not with spaces.
  bytes.erase(bytes.find_last_not_of('\0') + 1);
  const std::string_view text = or_refuse(utf8_text(bytes));
  if (!trimmed(text).starts_with('{'))
    refuse("it is not a glTF file: its text does not start with {{");
  JsonLimits checker(text);
  Json::sax_parse(text, &checker);
  root_ = Json::parse(text);
  binary_chunk_ = binary;
  const Json& version = member(member(root(), "asset"), "version");
  if (!version.is_string()) refuse("it is not a glTF file: it has no asset.version");
  if (!version.get<std::string>().starts_with('2'))
    refuse("it is glTF {}; allowed: glTF 2", version.get<std::string>());
}

}  // namespace crumple::authoring
