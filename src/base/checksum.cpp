#include "base/checksum.h"

#include <array>

namespace crumple {
namespace {

constexpr std::array<std::uint32_t, 256> crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t rest = byte;
    for (int bit = 0; bit < 8; ++bit) rest = rest >> 1U ^ ((rest & 1U) != 0 ? 0xedb88320U : 0U);
    table[byte] = rest;
  }
  return table;
}();

}  // namespace

std::uint32_t checksum_of(ByteSpan bytes) {
  std::uint32_t rest = ~0U;
  for (const std::uint8_t byte : bytes) rest = crc_table[(rest ^ byte) & 0xffU] ^ rest >> 8U;
  return ~rest;
}

void append_checksum(Bytes& bytes) {
  const std::uint32_t sum = checksum_of(bytes);
  for (unsigned shift = 0; shift < 32; shift += 8)
    bytes.push_back(static_cast<std::uint8_t>(sum >> shift));
}

std::optional<ByteSpan> without_checksum(ByteSpan bytes) {
  if (bytes.size() <= 4) return std::nullopt;
  const ByteSpan body = bytes.first(bytes.size() - 4);
  std::uint32_t stated = 0;
  for (std::size_t byte = 0; byte < 4; ++byte)
    stated |= std::uint32_t{bytes[body.size() + byte]} << (8 * byte);
  return stated == checksum_of(body) ? std::optional(body) : std::nullopt;
}

}  // namespace crumple
