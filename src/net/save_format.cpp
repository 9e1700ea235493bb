#include "net/save_format.h"

#include "base/checksum.h"
#include "base/message.h"
#include "crumple/saves.h"

namespace crumple {
namespace {

constexpr std::array<std::uint8_t, 8> save_mark{'C', 'R', 'U', 'M', 'S', 'A', 'V', 'E'};
constexpr std::size_t most_saved_bodies = std::size_t{1} << 16U;
constexpr std::size_t most_saved_changes = std::size_t{1} << 26U;
/// Of all bodies and lost parts. Blank nodes take next to no bytes, and must not fill the memory.
constexpr std::size_t most_saved_numbers = std::size_t{1} << 26U;

std::size_t numbers_in(const SkinImage& skin) {
  std::size_t count = 0;
  for (const std::span<const Plane> planes :
       {std::span<const Plane>(skin.steps), {skin.marks}, {skin.dirt}}) {
    for (const Plane& plane : planes) count += plane.size();
  }
  return count;
}

std::size_t numbers_in(const BodyRecord& body) {
  std::size_t count = numbers_in(body.image.skin);
  for (const PartImage& part : body.image.parts) count += numbers_in(part.skin);
  return count;
}

void code_header(BitCoder& bits, std::uint16_t& version) {
  for (std::uint8_t letter : save_mark) bits.fixed(letter);
  bits.fixed(version);
}

void code_contents(BitCoder& bits, SaveContents& contents) {
  std::size_t numbers = 0;
  bits.flag(contents.is_world);
  bits.list(contents.bodies, most_saved_bodies, [&](BodyRecord& body) {
    code(bits, body);
    numbers += numbers_in(body);
    if (bits.is_reading()) bits.require(!body.image.history && numbers <= most_saved_numbers);
  });
  bits.require(contents.is_world || contents.bodies.size() == 1);
  code(bits, contents.scenery, most_saved_changes);
  bits.blob(contents.game_data);
}

}  // namespace

Result<void> check_size(const SaveContents& contents) {
  std::size_t numbers = 0;
  for (const BodyRecord& body : contents.bodies) numbers += numbers_in(body);
  if (numbers <= most_saved_numbers && contents.bodies.size() <= most_saved_bodies &&
      contents.scenery.size() <= most_saved_changes)
    return {};
  return error_of("the save would have ", contents.bodies.size(), " bodies, with ", numbers,
                  " numbers in their grids, and ", contents.scenery.size(),
                  " changes of scenery; allowed: up to ", most_saved_bodies, ", ",
                  most_saved_numbers, " and ", most_saved_changes,
                  ", so save the bodies one by one");
}

Bytes write_save(SaveContents contents) {
  BitCoder bits;
  std::uint16_t version = save_version;
  code_header(bits, version);
  code_contents(bits, contents);
  Bytes bytes = bits.take();
  append_checksum(bytes);
  return bytes;
}

Result<SaveContents> read_save(ByteSpan bytes, std::optional<bool> is_world) {
  if (!looks_like_save(bytes))
    return error_of(bytes.empty() ? "it is empty" : "it does not begin with CRUMSAVE",
                    ", so it is not a Crumple save");
  const std::optional<ByteSpan> checked = without_checksum(bytes);
  BitCoder bits(checked.value_or(bytes));
  std::uint16_t version = 0;
  code_header(bits, version);
  if (version > save_version) {
    return error_of("the save is of version ", version,
                    checked ? ", from a newer Crumple" : ", or is damaged", "; allowed: up to ",
                    save_version);
  }
  if (!checked) return error_of("the save is damaged or cut short: its checksum is wrong");
  SaveContents contents{.version = version};
  code_contents(bits, contents);
  if (version == 0 || !bits.is_done())
    return error_of("the save is malformed or too large, though its checksum holds");
  if (is_world && contents.is_world != *is_world) {
    return error_of("it is the save of ", contents.is_world ? "a world" : "one body",
                    "; allowed here: that of ", contents.is_world ? "one body" : "a world");
  }
  return contents;
}

bool looks_like_save(ByteSpan bytes) {
  return bytes.size() >= save_mark.size() &&
         std::ranges::equal(bytes.first(save_mark.size()), save_mark);
}

}  // namespace crumple
