#include "model/gltf_document.h"

#include <meshoptimizer.h>

#include <charconv>
#include <cmath>
#include <cstring>

#include "text/refusal.h"

namespace crumple::authoring {
namespace {

/// Calls `use` with a zero of the type that a glTF component type names.
template <typename Use>
void with_component_type(std::size_t type, const Use& use) {
  switch (type) {
    case 5120: return use(std::int8_t{});
    case 5121: return use(std::uint8_t{});
    case 5122: return use(std::int16_t{});
    case 5123: return use(std::uint16_t{});
    case 5125: return use(std::uint32_t{});
    case 5126: return use(float{});
    default: refuse("an accessor has the component type {}, which glTF does not define", type);
  }
}

/// Where an accessor's elements lie.
struct Layout {
  std::string_view bytes;
  std::size_t offset;
  std::size_t stride;  ///< 0 if they are packed.
  std::size_t type;
  bool normalized;
};

template <typename Number>
std::vector<Number> read_elements(const Layout& layout, std::size_t count, std::size_t components) {
  std::vector<Number> values;
  with_component_type(layout.type, [&]<typename Stored>(Stored stored) {
    const std::size_t size = components * sizeof(Stored);
    const std::size_t stride = layout.stride == 0 ? size : layout.stride;
    if (stride < size || stride > 256 ||
        (count > 0 && layout.offset + (count - 1) * stride + size > layout.bytes.size())) {
      refuse("an accessor of {} elements does not fit its buffer view of {} bytes", count,
             layout.bytes.size());
    }
    if (std::is_integral_v<Number> && !std::is_unsigned_v<Stored>)
      refuse("indices are not unsigned integers");
    values.reserve(count * components);
    for (std::size_t i = 0; i < count * components; ++i) {
      const std::size_t at =
          layout.offset + i / components * stride + i % components * sizeof(Stored);
      std::memcpy(&stored, layout.bytes.data() + at, sizeof stored);
      values.push_back(static_cast<Number>(stored));
    }
    if constexpr (std::is_floating_point_v<Number>) {
      if (!layout.normalized || !std::is_integral_v<Stored>) return;
      const auto most = static_cast<Number>(std::numeric_limits<Stored>::max());
      for (Number& value : values) value = std::max(value / most, -1.0F);
    }
  });
  return values;
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  unsigned held = 0;
  for (const char letter : text) {
    const std::size_t digit = digits.find(letter);
    if (digit == std::string_view::npos) continue;
    bits = bits << 6U | digit;
    held += 6;
    if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

std::string unescaped(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    text += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return text;
}

std::size_t to_unsigned(const Json& value, const char* key) {
  const double number = value.is_number() ? value.get<double>() : -1.0;
  if (!(number >= 0 && number < 4294967296.0) || number != std::floor(number)) {
    refuse("\"{}\" is {}; allowed: a whole number from 0 to 2^32", key,
           value.is_null() ? "missing" : value.dump().substr(0, 40));
  }
  return static_cast<std::size_t>(number);
}

}  // namespace

const Json& member(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

const Json& extension(const Json& object, const char* name) {
  return member(member(object, "extensions"), name);
}

std::size_t unsigned_member(const Json& object, const char* key,
                            std::optional<std::size_t> fallback) {
  const Json& value = member(object, key);
  return value.is_null() && fallback ? *fallback : to_unsigned(value, key);
}

std::vector<std::size_t> unsigned_members(const Json& object, const char* key) {
  const Json& list = member(object, key);
  std::vector<std::size_t> values;
  values.reserve(list.size());
  for (const Json& value : list) values.push_back(to_unsigned(value, key));
  return values;
}

const Json& GltfDocument::item(const char* list, std::size_t index) const {
  const Json& items = member(root(), list);
  if (!items.is_array() || index >= items.size()) {
    refuse("it refers to item {} of \"{}\", which has {}", index, list, items.size());
  }
  return items[index];
}

Result<std::string> GltfDocument::fetch(const std::string& uri) const {
  if (uri.starts_with("data:")) return from_base64(std::string_view(uri).substr(uri.find(',') + 1));
  return folder_.read(unescaped(uri));
}

std::string_view GltfDocument::range_of(const Json& view) {
  const std::size_t index = unsigned_member(view, "buffer");
  const Json& uri = member(item("buffers", index), "uri");
  if (uri.is_null() && index != 0) refuse("buffer {} has no uri", index);
  if (!buffers_.contains(index))
    buffers_[index] = uri.is_null() ? binary_chunk_.all() : or_refuse(fetch(uri));
  const std::string_view buffer = buffers_[index];
  if (uri.is_null() && buffer.empty()) refuse("buffer 0 has no uri, and there is no binary chunk");
  const std::size_t offset = unsigned_member(view, "byteOffset", 0);
  const std::size_t length = unsigned_member(view, "byteLength");
  if (offset + length > buffer.size()) {
    refuse("buffer {} is truncated: it has {} bytes, and {} are needed",
           uri.is_null() ? std::to_string(index) : uri.dump().substr(0, 60), buffer.size(),
           offset + length);
  }
  return buffer.substr(offset, length);
}

std::string GltfDocument::decode_meshopt(const Json& compression) {
  const std::size_t count = unsigned_member(compression, "count");
  const std::size_t stride = unsigned_member(compression, "byteStride");
  const std::string mode = compression.at("mode");
  const std::string filter = compression.value("filter", "NONE");
  // The decoder only asserts on these.
  const bool sound = mode == "ATTRIBUTES"
                         ? stride > 0 && stride <= 256 && stride % 4 == 0
                         : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  if (!sound || count * stride > limits::file_bytes) {
    refuse("a meshopt view has {} elements of {} bytes, which is not allowed", count, stride);
  }
  const std::string_view packed = range_of(compression);
  // No meshopt codec packs this tightly.
  if (count * stride > 256 * packed.size()) refuse("its meshopt data is damaged: it is too short");
  const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
  auto* decoder = &meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decoder = &meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decoder = &meshopt_decodeIndexSequence;
  std::string bytes(count * stride, '\0');
  if (decoder(bytes.data(), count, stride, source, packed.size()) != 0) {
    refuse("its meshopt data is damaged, or of a newer version than can be read");
  }
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    refuse("the meshopt filter {} cannot be read with a stride of {}", filter, stride);
  }
  return bytes;
}

std::string_view GltfDocument::view(std::size_t index) {
  const Json& description = item("bufferViews", index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Json& compression = extension(description, name);
    if (compression.is_null()) continue;
    if (!decoded_views_.contains(index)) decoded_views_[index] = decode_meshopt(compression);
    return decoded_views_[index];
  }
  return range_of(description);
}

template <typename Number>
std::vector<Number> GltfDocument::read_accessor(const Json& accessor, std::size_t components) {
  const std::size_t count = unsigned_member(accessor, "count");
  if (count * components > 4 * limits::vertices) {
    refuse("an accessor has {} elements; allowed: up to {}", count, limits::vertices);
  }
  // Without a view it is all zeros, and no bytes in the file stand behind its size.
  constexpr std::size_t most_zeros = std::size_t{1} << 23U;
  if (!accessor.contains("bufferView") && count * components > most_zeros) {
    refuse("an accessor with no buffer view has {} numbers; allowed: up to {}", count * components,
           most_zeros);
  }
  const auto layout_of = [&](const Json& place, const Json& typed) {
    const std::size_t index = unsigned_member(place, "bufferView");
    return Layout{view(index), unsigned_member(place, "byteOffset", 0),
                  unsigned_member(item("bufferViews", index), "byteStride", 0),
                  unsigned_member(typed, "componentType"), typed.value("normalized", false)};
  };
  std::vector<Number> values =
      accessor.contains("bufferView")
          ? read_elements<Number>(layout_of(accessor, accessor), count, components)
          : std::vector<Number>(count * components);
  if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
    const std::size_t changes = unsigned_member(sparse, "count");
    if (changes > count) refuse("a sparse accessor changes {} elements of {}", changes, count);
    const auto places = read_elements<std::uint32_t>(
        layout_of(sparse.at("indices"), sparse.at("indices")), changes, 1);
    const auto changed =
        read_elements<Number>(layout_of(sparse.at("values"), accessor), changes, components);
    for (std::size_t i = 0; i < changes; ++i) {
      if (places[i] >= count)
        refuse("a sparse accessor changes element {} of {}", places[i], count);
      std::copy_n(&changed[i * components], components, &values[places[i] * components]);
    }
  }
  return values;
}

Attribute GltfDocument::floats(std::size_t accessor) {
  static const std::map<std::string, std::size_t> sizes{
      {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
  const Json& description = item("accessors", accessor);
  const auto size = sizes.find(description.at("type"));
  if (size == sizes.end())
    refuse("accessor {} has the type {}", accessor, description["type"].dump());
  return {"", size->second, read_accessor<float>(description, size->second)};
}

std::vector<std::uint32_t> GltfDocument::indices(std::size_t accessor) {
  return read_accessor<std::uint32_t>(item("accessors", accessor), 1);
}

}  // namespace crumple::authoring
