#include "crumple/atlas.h"

#include <algorithm>
#include <unordered_map>

#include "base/message.h"
#include "base/owned.h"
#include "body/atlas_slot.h"
#include "crumple/settings.h"

namespace crumple {
namespace {

/// OpenGL 3.3 hardware and Direct3D 11 both allow textures this large.
constexpr int largest_texture = 16384;

}  // namespace

struct Atlas::State {
  State(const AtlasSettings& given, Memory resource)
      : settings(given), memory(resource), slots(resource), free(resource), uploads(resource) {
    // As near to square as whole slots allow.
    while (columns * settings.slot_width < rows() * settings.slot_height) ++columns;
    for (int index = settings.slots; index-- > 0;) free.push_back(index);
  }
  int rows() const { return (settings.slots + columns - 1) / columns; }

  AtlasSettings settings;
  Memory memory;
  int columns = 1;
  std::pmr::unordered_map<std::uint64_t, AtlasSlot> slots;
  std::pmr::vector<int> free;
  std::pmr::vector<AtlasUpload> uploads;
};

Atlas::Atlas(Owned<State> state) : state_(std::move(state)) {}
Atlas::Atlas(Atlas&&) noexcept = default;
Atlas& Atlas::operator=(Atlas&&) noexcept = default;
Atlas::~Atlas() = default;

Result<Atlas> Atlas::create(const AtlasSettings& settings, Memory memory) {
  WorldSettings all;
  all.atlas = settings;
  if (auto checked = validate(all); !checked) return checked.error();
  Atlas atlas(make_owned<State>(memory, settings, memory));
  if (std::max(atlas.width(), atlas.height()) > largest_texture) {
    return error_of("atlas.slots and the slot's size need a texture of ", atlas.width(), " by ",
                    atlas.height(), " texels; allowed: up to ", largest_texture, " each way");
  }
  return atlas;
}

int Atlas::width() const { return state_->columns * state_->settings.slot_width; }
int Atlas::height() const { return state_->rows() * state_->settings.slot_height; }
int Atlas::slots_in_use() const { return static_cast<int>(state_->slots.size()); }
std::span<const AtlasUpload> Atlas::uploads() const { return state_->uploads; }
void Atlas::begin_frame() { state_->uploads.clear(); }

SlotConstants Atlas::constants(std::uint64_t key) const {
  const auto found = state_->slots.find(key);
  return found == state_->slots.end() ? SlotConstants{} : found->second.constants();
}

void Atlas::release(std::uint64_t key) {
  const auto found = state_->slots.find(key);
  if (found == state_->slots.end()) return;
  std::erase_if(state_->uploads,
                [&](const AtlasUpload& upload) { return found->second.owns(upload); });
  state_->free.push_back(found->second.index());
  state_->slots.erase(found);
}

Result<void> Atlas::update(std::uint64_t key, const Body& body) {
  State& atlas = *state_;
  const bool is_untouched = AtlasSlot::contents_of(body) == 0;
  auto slot = atlas.slots.find(key);
  if (slot != atlas.slots.end() &&
      (is_untouched || slot->second.definition() != body.definition())) {
    release(key);
    slot = atlas.slots.end();
  }
  if (is_untouched) return {};
  if (slot == atlas.slots.end()) {
    if (auto fits = check_fits(body.definition().profile(), atlas.settings); !fits) return fits;
    if (atlas.free.empty()) {
      return error_of("the atlas is full: raise atlas.slots from ", atlas.settings.slots);
    }
    const int index = atlas.free.back();
    atlas.free.pop_back();
    const glm::ivec2 corner{index % atlas.columns * atlas.settings.slot_width,
                            index / atlas.columns * atlas.settings.slot_height};
    slot = atlas.slots.try_emplace(key, index, corner, body.definition(), atlas.memory).first;
  }
  if (const std::optional<AtlasUpload> upload = slot->second.update(body))
    atlas.uploads.push_back(*upload);
  return {};
}

}  // namespace crumple
