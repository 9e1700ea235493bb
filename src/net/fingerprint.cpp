#include "net/fingerprint.h"

#include "base/checksum.h"
#include "base/hash.h"
#include "base/shape_checks.h"
#include "body/definition_data.h"
#include "body/inside.h"
#include "net/bit_coder.h"
#include "settings/fields.h"
#include "settings/numbers.h"

namespace crumple {
namespace {

constexpr std::size_t most_in_setting = 4096;

/// Codes each type of value that a definition's settings can hold.
struct ValueCoder {
  void operator()(bool& value) const { bits.flag(value); }
  void operator()(int& value) const { bits.number(value); }
  void operator()(float& value) const { bits.real(value); }
  void operator()(std::string& value) const { bits.text(value, most_in_setting); }
  void operator()(CrushModel& value) const { bits.fixed(value, 1); }
  void operator()(TreeMode& value) const { bits.fixed(value, 1); }
  template <HasFields Record>
  void operator()(Record& record) const {
    each_field(record, [this](const Field& /*field*/, auto& value) { (*this)(value); });
  }
  template <typename T>
    requires(std::is_class_v<T> && number_count<T> > 0)
  void operator()(T& value) const {
    each_number(value, *this);
  }
  template <typename T>
  void operator()(std::optional<T>& value) const {
    bits.maybe(value, *this);
  }
  template <typename T>
  void operator()(std::vector<T>& values) const {
    bits.list(values, most_in_setting, *this);
  }
  void operator()(const Setting& row) const {
    std::visit([this](auto* value) { (*this)(*value); }, row.value);
  }
  /// No definition has a setting of these types.
  void operator()(KindMask& /*kinds*/) const {}
  void operator()(SurfaceTable& /*table*/) const {}
  void operator()(ImpactSet& /*set*/) const {}

  BitCoder& bits;
};

void add_bits(NamedHashes& hashes, std::string_view name, BitCoder& bits) {
  hashes.names.push_back(name);
  hashes.print.push_back(checksum_of(bits.take()));
}

void add_hash(NamedHashes& hashes, std::string_view name, auto... values) {
  BitCoder bits;
  (ValueCoder{bits}(values), ...);
  add_bits(hashes, name, bits);
}

/// Adds one hash for each key, of its values in all the items.
template <typename Item, typename Settings>
void add_columns(NamedHashes& hashes, std::vector<Item> items, Settings Item::* settings) {
  Settings any;
  const std::vector<Setting> keys = settings_of(any);
  std::vector<BitCoder> columns(keys.size());
  for (Item& item : items) {
    auto column = columns.begin();
    for (const Setting& row : settings_of(item.*settings)) ValueCoder{*column++}(row);
  }
  for (std::size_t row = 0; row < keys.size(); ++row) add_bits(hashes, keys[row].key, columns[row]);
}

NamedHashes hashes_of_rows(auto settings) {
  NamedHashes hashes;
  for (const Setting& row : settings_of(settings)) add_hash(hashes, row.key, row);
  return hashes;
}

/// Lists where things are. In centimetres, so that the last bits of another compiler's arithmetic
/// do not count.
struct Outline {
  void add(float metres) {
    numbers.push_back(static_cast<int>(std::floor(100.0F * metres + 0.37F)));
  }
  void add(std::size_t index) { numbers.push_back(static_cast<int>(index)); }
  void add(std::optional<std::size_t> index) { add(index ? *index + 1 : 0); }
  template <typename T>
    requires std::is_same_v<T, Vec3> || std::is_same_v<T, Box>
  void add(T place) {
    each_number(place, [this](float metres) { add(metres); });
  }
  void add(const CollisionShape& shape) { add(shape.bounds()); }
  template <typename T>
  void add(std::vector<T>& items) {
    add(items.size());
    for (T& item : items) add(item);
  }
  /// A wheel's mesh only stands in for its radius.
  void add(HasFields auto& record) {
    each_field(record, [this](const Field& field, auto& value) {
      if (field.key != "mesh") this->add(value);
    });
  }
  /// Names and settings have hashes of their own.
  void add(const std::string& /*name*/) {}
  void add(const Hinge& /*hinge*/) {}
  void add(const Glazing& /*glazing*/) {}

  std::vector<int> numbers;
};

/// Every member is named here, so that a new one does not compile until it has been hashed or
/// passed over. The profile is hashed below, and a body's settings decide no command.
void add_shapes(NamedHashes& hashes, const BodyDescription& description) {
  const auto& [profile, collision, wheels, parts, panes, settings] = description;
  const auto add_outline = [&](std::string_view name, auto items) {
    Outline outline;
    outline.add(items);
    add_hash(hashes, name, outline.numbers);
  };
  add_outline("its collision", collision);
  add_outline("the shapes and mounts of its parts", parts);
  add_outline("the places of its panes", panes);
  add_outline("its wheels", wheels);
}

}  // namespace

std::string NamedHashes::differences(const Fingerprint& theirs) const {
  if (theirs.size() != print.size()) return "its kind";
  std::string list;
  for (std::size_t index = 0; index < print.size(); ++index) {
    if (print[index] != theirs[index]) list.append(list.empty() ? "" : ", ").append(names[index]);
  }
  return list;
}

NamedHashes hashes_of(const BodyDefinition& definition) {
  NamedHashes hashes = hashes_of_rows(definition.profile());
  const DefinitionData& data = Inside::data(definition);
  add_hash(hashes, "its size", data.grid.bounds, data.grid.skin_bounds);
  std::vector<std::string> names;
  std::vector<Box> places;
  const BodyDescription& description = definition.description();
  for (const PartDescription& part : description.parts) {
    places.push_back(data.crops[names.size()].lattice_bounds());
    places.push_back({part.hinge.pivot, part.hinge.latch});
    names.push_back(part.name);
  }
  add_hash(hashes, "its parts", names, places);
  names.resize(description.panes.size());
  std::ranges::transform(description.panes, names.begin(), &PaneDescription::name);
  add_hash(hashes, "its glass", names);
  return hashes;
}

NamedHashes hashes_of(const PropDescription& prop) {
  NamedHashes hashes = hashes_of_rows(prop.profile);
  // In centimetres, so that the last bits of another compiler's arithmetic do not count.
  add_hash(hashes, "its size", glm::round(100.0F * bounds_of(prop.collision).size()));
  return hashes;
}

NamedHashes hashes_of(const Species& species) { return hashes_of_rows(species); }

/// The shapes come last, where `shape_differences` looks for them.
NamedHashes judging_hashes_of(const BodyDefinition& definition) {
  const BodyDescription& description = definition.description();
  NamedHashes hashes;
  add_columns(hashes, description.parts, &PartDescription::hinge);
  add_columns(hashes, description.panes, &PaneDescription::glazing);
  add_shapes(hashes, description);
  return hashes;
}

/// `collision.rebuilds_per_step` only spreads the same work over more steps or fewer.
NamedHashes judging_hashes_of(WorldSettings settings) {
  NamedHashes hashes;
  for (const Setting& row : settings_of(settings)) {
    const std::string_view key = row.key;
    if ((key.starts_with("dents.") || key.starts_with("collision.")) &&
        key != "collision.rebuilds_per_step")
      add_hash(hashes, key, row);
  }
  return hashes;
}

std::string shape_differences(const BodyDefinition& own, const Fingerprint& theirs) {
  if (theirs.empty()) return "";
  NamedHashes shapes;
  add_shapes(shapes, own.description());
  const auto last = std::span(theirs).last(std::min(shapes.print.size(), theirs.size()));
  return shapes.differences({last.begin(), last.end()});
}

std::uint32_t digest_of(const Fingerprint& print) {
  return static_cast<std::uint32_t>(Hash::of(print));
}

std::vector<Setting> fitting_settings_of(BodyDescription& description) {
  std::vector<Setting> rows;
  for (PartDescription& part : description.parts)
    std::ranges::copy(settings_of(part.hinge), std::back_inserter(rows));
  for (PaneDescription& pane : description.panes)
    std::ranges::copy(settings_of(pane.glazing), std::back_inserter(rows));
  return rows;
}

Bytes write_settings(std::span<const Setting> rows) {
  BitCoder bits;
  std::ranges::for_each(rows, ValueCoder{bits});
  return bits.take();
}

bool read_settings(ByteSpan bytes, std::span<const Setting> rows) {
  BitCoder bits(bytes);
  std::ranges::for_each(rows, ValueCoder{bits});
  return bits.is_done();
}

}  // namespace crumple
