#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>

#include "model/importers.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

const std::uint8_t* data_of(const Image& image) {
  return reinterpret_cast<const std::uint8_t*>(image.bytes.data());
}

/// Reads only the header, into pixels that are still empty.
Pixels measure(const Image& image) {
  Pixels pixels;
  const int found =
      media_type_of(image) == "image/webp"
          ? WebPGetInfo(data_of(image), image.bytes.size(), &pixels.width, &pixels.height)
          : stbi_info_from_memory(data_of(image), static_cast<int>(image.bytes.size()),
                                  &pixels.width, &pixels.height, nullptr);
  if (found == 0) refuse("it is not a PNG, JPEG, WebP, TGA or BMP image");
  if (std::max(pixels.width, pixels.height) > limits::image_side) {
    refuse("it is {} by {} pixels; allowed: up to {} each way", pixels.width, pixels.height,
           limits::image_side);
  }
  return pixels;
}

}  // namespace

std::string_view media_type_of(const Image& image) {
  const std::string_view bytes = image.bytes;
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
  if (bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") return "image/webp";
  return "";
}

Result<Pixels> decode(const Image& image) {
  return guarded("", [&] {
    Pixels pixels = measure(image);
    pixels.rgba.resize(4 * static_cast<std::size_t>(pixels.width) *
                       static_cast<std::size_t>(pixels.height));
    if (media_type_of(image) == "image/webp") {
      if (WebPDecodeRGBAInto(data_of(image), image.bytes.size(), pixels.rgba.data(),
                             pixels.rgba.size(), 4 * pixels.width) == nullptr) {
        refuse("the image is damaged");
      }
      return pixels;
    }
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data_of(image), static_cast<int>(image.bytes.size()), &width, &height,
                              nullptr, 4),
        stbi_image_free);
    if (!decoded || width != pixels.width || height != pixels.height)
      refuse("the image is damaged");
    std::copy_n(decoded.get(), pixels.rgba.size(), pixels.rgba.data());
    return pixels;
  });
}

Image encode_png(const Pixels& pixels) {
  Image image;
  const auto append = [](void* bytes, void* data, int size) {
    static_cast<std::string*>(bytes)->append(static_cast<char*>(data),
                                             static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &image.bytes, pixels.width, pixels.height, 4, pixels.rgba.data(),
                         0);
  return image;
}

int add_image(Model& model, const std::string& name, Result<std::string> bytes) {
  Result<Image> image = guarded("texture \"" + name + "\" is left out: ", [&] {
    Image found{name, or_refuse(std::move(bytes))};
    measure(found);
    if (media_type_of(found).empty()) found.bytes = encode_png(or_refuse(decode(found))).bytes;
    return found;
  });
  if (!image) {
    model.warnings.push_back(image.error().message);
    return -1;
  }
  model.images.push_back(std::move(image).value());
  return static_cast<int>(model.images.size()) - 1;
}

}  // namespace crumple::authoring
