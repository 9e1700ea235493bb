#include "net/fingerprint.h"

#include <utility>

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

/// One for each kind of value that a definition's settings have.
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
    std::visit(
        [this]<typename T>(T* value) {
          constexpr bool is_of_a_world =
              std::is_same_v<T, KindMask> || std::is_same_v<T, std::optional<KindMask>> ||
              std::is_same_v<T, SurfaceTable> || std::is_same_v<T, ImpactSet>;
          if constexpr (!is_of_a_world) (*this)(*value);
        },
        row.value);
  }

  BitCoder& bits;
};

/// Named hashes.
struct Traits {
  Traits() = default;
  template <typename Settings>
  explicit Traits(Settings settings) {
    for (const Setting& row : settings_of(settings)) add(row.key, row);
  }

  /// Adds one hash for each key, of its values in all the items.
  template <typename Item, typename Settings>
  void add_each(std::vector<Item> items, Settings Item::* settings) {
    Settings any;
    const std::vector<Setting> keys = settings_of(any);
    std::vector<BitCoder> columns(keys.size());
    for (Item& item : items) {
      auto column = columns.begin();
      for (const Setting& row : settings_of(item.*settings)) ValueCoder{*column++}(row);
    }
    for (std::size_t row = 0; row < keys.size(); ++row) add_bits(keys[row].key, columns[row]);
  }

  void add_bits(std::string_view name, BitCoder& bits) {
    names.push_back(name);
    print.push_back(checksum_of(bits.take()));
  }

  template <typename... Values>
  void add(std::string_view name, Values... values) {
    BitCoder bits;
    (ValueCoder{bits}(values), ...);
    add_bits(name, bits);
  }

  std::string differences(const Fingerprint& theirs) const {
    if (theirs.size() != print.size()) return "its kind";
    std::string list;
    for (std::size_t index = 0; index < print.size(); ++index) {
      if (print[index] != theirs[index]) list.append(list.empty() ? "" : ", ").append(names[index]);
    }
    return list;
  }

  std::vector<std::string_view> names;
  Fingerprint print;
};

Traits traits_of(const BodyDefinition& definition) {
  Traits traits(definition.profile());
  const DefinitionData& data = Inside::data(definition);
  traits.add("its size", data.grid.bounds, data.grid.skin_bounds);
  std::vector<std::string> names;
  std::vector<Box> places;
  const BodyDescription& description = definition.description();
  for (const PartDescription& part : description.parts) {
    places.push_back(data.crops[names.size()].lattice_bounds());
    places.push_back({part.hinge.pivot, part.hinge.latch});
    names.push_back(part.name);
  }
  traits.add("its parts", names, places);
  names.resize(description.panes.size());
  std::ranges::transform(description.panes, names.begin(), &PaneDescription::name);
  traits.add("its glass", names);
  return traits;
}

Traits traits_of(const PropDescription& prop) {
  Traits traits(prop.profile);
  // In centimetres, so that the last bits of another compiler's arithmetic do not count.
  traits.add("its size", glm::round(100.0F * bounds_of(prop.collision).size()));
  return traits;
}

/// In centimetres, so that the last bits of another compiler's arithmetic do not count.
void add_roughly(std::vector<int>& numbers, Vec3 point) {
  for (int axis = 0; axis < 3; ++axis)
    numbers.push_back(static_cast<int>(std::floor(100.0F * point[axis] + 0.37F)));
}

void add_roughly(std::vector<int>& numbers, std::span<const CollisionShape> shapes) {
  numbers.push_back(static_cast<int>(shapes.size()));
  for (const CollisionShape& shape : shapes) {
    add_roughly(numbers, shape.bounds().min);
    add_roughly(numbers, shape.bounds().max);
  }
}

int number_of(std::optional<std::size_t> index) { return index ? static_cast<int>(*index) : -1; }

/// Every member of each description is named here, so that a new one does not compile until it has
/// been hashed or passed over. The names, hinges, glazing and profile are hashed above and below. A
/// wheel's mesh only stands in for its radius, and a body's settings decide no command.
void add_shapes(Traits& traits, const BodyDescription& description) {
  const auto& [profile, collision, wheels, parts, panes, settings] = description;
  std::vector<int> numbers;
  add_roughly(numbers, collision);
  traits.add("its collision", std::exchange(numbers, {}));
  for (const auto& [name, hinge, shapes, parent, body_shapes, remains] : parts) {
    numbers.push_back(number_of(parent));
    for (const std::size_t shape : body_shapes) numbers.push_back(number_of(shape));
    add_roughly(numbers, shapes);
    add_roughly(numbers, remains);
  }
  traits.add("the shapes and mounts of its parts", std::exchange(numbers, {}));
  for (const auto& [name, glazing, points, parent] : panes) {
    numbers.push_back(number_of(parent));
    for (const Vec3 point : points) add_roughly(numbers, point);
  }
  traits.add("the places of its panes", std::exchange(numbers, {}));
  for (const auto& [centre, radius, mesh] : wheels) {
    add_roughly(numbers, centre);
    add_roughly(numbers, Vec3(radius));
  }
  traits.add("its wheels", numbers);
}

/// The shapes come last.
Traits judging_traits_of(const BodyDefinition& definition) {
  const BodyDescription& description = definition.description();
  Traits traits;
  traits.add_each(description.parts, &PartDescription::hinge);
  traits.add_each(description.panes, &PaneDescription::glazing);
  add_shapes(traits, description);
  return traits;
}

/// `collision.rebuilds_per_step` only spreads the same work over more steps or fewer.
Traits judging_traits_of(WorldSettings settings) {
  Traits traits;
  for (const Setting& row : settings_of(settings)) {
    const std::string_view key = row.key;
    if ((key.starts_with("dents.") || key.starts_with("collision.")) &&
        key != "collision.rebuilds_per_step")
      traits.add(key, row);
  }
  return traits;
}

}  // namespace

Fingerprint judging_print_of(const BodyDefinition& definition) {
  return judging_traits_of(definition).print;
}
Fingerprint judging_print_of(const WorldSettings& settings) {
  return judging_traits_of(settings).print;
}
std::string judging_differences(const BodyDefinition& own, const Fingerprint& theirs) {
  return theirs.empty() ? "" : judging_traits_of(own).differences(theirs);
}
std::string judging_differences(const WorldSettings& own, const Fingerprint& theirs) {
  return theirs.empty() ? "" : judging_traits_of(own).differences(theirs);
}
std::string shape_differences(const BodyDefinition& own, const Fingerprint& theirs) {
  if (theirs.empty()) return "";
  Traits shapes;
  add_shapes(shapes, own.description());
  const auto last = std::span(theirs).last(std::min(shapes.print.size(), theirs.size()));
  return shapes.differences({last.begin(), last.end()});
}

Fingerprint fingerprint_of(const BodyDefinition& definition) { return traits_of(definition).print; }
Fingerprint fingerprint_of(const PropDescription& prop) { return traits_of(prop).print; }
Fingerprint fingerprint_of(const Species& species) { return Traits(species).print; }

std::uint32_t digest_of(const Fingerprint& print) {
  Hash hash;
  for (const std::uint32_t each : print) hash.add(each);
  return static_cast<std::uint32_t>(hash.value());
}

std::string differences(const BodyDefinition& own, const Fingerprint& theirs) {
  return traits_of(own).differences(theirs);
}
std::string differences(const PropDescription& own, const Fingerprint& theirs) {
  return traits_of(own).differences(theirs);
}
std::string differences(const Species& own, const Fingerprint& theirs) {
  return Traits(own).differences(theirs);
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
