// Finds a glTF file's JSON, and measures it before a tree is built of it.

#include <algorithm>
#include <cstring>

#include "model/gltf_document.h"
#include "text/refusal.h"
#include "text/words.h"

namespace crumple::authoring {
namespace {

std::size_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.data() + at, sizeof word);
  return word;
}

/// The JSON and the binary chunk of a `.glb` file.
std::pair<ByteSource, ByteSource> glb_chunks(const ByteSource& file) {
  const std::string header = file.part(0, 20);
  const std::size_t promised = header.size() < 20 ? 20 : word_at(header, 8);
  if (promised > file.size)
    refuse("the file is truncated: it has {} of its {} bytes", file.size, promised);
  if (word_at(header, 4) != 2) refuse("it is glTF {}; allowed: glTF 2", word_at(header, 4));
  std::pair<ByteSource, ByteSource> chunks;
  // The format puts these two first.
  for (std::size_t at = 12, seen = 0; at + 8 <= promised && seen < 2; ++seen) {
    const std::string label = file.part(at, 8);
    const std::size_t start = at + 8;
    const ByteSource chunk{word_at(label, 0),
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

/// The place of the quotation mark that ends a string, or the text's size.
std::size_t end_of_json_string(std::string_view text, std::size_t start) {
  for (std::size_t end = start; (end = text.find('"', end + 1)) != std::string_view::npos;) {
    if ((end - text.find_last_not_of('\\', end - 1)) % 2 == 1) return end;
  }
  return text.size();
}

/// The text without its embedded files, as `ParsedGltf` describes. Refuses one past the limits,
/// since a tree takes many times the memory of its text, and copying or writing one recurses.
std::string checked_outline(std::string_view text) {
  std::string outline;
  std::size_t copied = 0;
  std::size_t depth = 0;
  std::size_t values = 0;
  std::size_t nodes = 0;
  std::string_view list;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      const std::size_t end = end_of_json_string(text, at);
      const std::string_view quoted = text.substr(at + 1, end - at - 1);
      if (depth == 1) list = quoted;
      if ((list == "buffers" || list == "images") && quoted.starts_with("data:") &&
          quoted.find('\\') == std::string_view::npos) {
        outline += text.substr(copied, at + 1 - copied);
        outline += fmt::format("{}{}", ParsedGltf::embedded_mark, at + 1);
        copied = end;
      }
      at = end;
    } else if (letter == ']' || letter == '}') {
      depth -= depth > 0 ? 1 : 0;
    } else if (letter == ',' || letter == '[' || letter == '{') {
      if (letter == '{' && depth == 2 && list == "nodes" && ++nodes > limits::nodes)
        refuse("it has too many nodes; allowed: up to {}", limits::nodes);
      if (letter != ',' && ++depth > limits::nesting)
        refuse("its JSON is nested too deeply; allowed: up to {} levels", limits::nesting);
      if (++values > limits::json_values)
        refuse("its JSON has too many values; allowed: up to {}", limits::json_values);
    }
  }
  return outline += text.substr(copied);
}

}  // namespace

ParsedGltf parse_gltf(const ByteSource& file) {
  const auto [json, binary] =
      file.part(0, 4) == "glTF" ? glb_chunks(file) : std::pair(file, ByteSource{});
  if (json.size > limits::json_bytes) {
    refuse("its JSON has {} bytes; allowed: up to {}. Export it as .glb, or with separate buffers",
           json.size, limits::json_bytes);
  }
  std::string whole_text = to_utf8(json.all());
  if (!trimmed(whole_text).starts_with('{')) refuse("it is not a glTF file");
  const std::string text = checked_outline(whole_text);
  try {
    return {Json::parse(text), std::move(whole_text), binary};
  } catch (const Json::parse_error& problem) {
    if (problem.byte >= text.size()) refuse("the file is truncated: its JSON does not end");
    const std::string_view read = std::string_view(text).substr(0, problem.byte);
    const std::string_view rest = std::string_view(text).substr(read.size() - 1, 30);
    refuse("its JSON is damaged at line {}, before: {}", 1 + std::ranges::count(read, '\n'),
           rest.substr(0, rest.find_first_of("\r\n")));
  }
}

}  // namespace crumple::authoring
