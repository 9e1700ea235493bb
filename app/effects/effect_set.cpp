#include "effects/effect_set.h"

#include <algorithm>
#include <array>

#include "crumple/authoring/toml_reading.h"
#include "crumple/authoring/typed_text.h"
#include "failure.h"

namespace crumple::app {
namespace {

using authoring::TomlValue;

constexpr std::string_view shipped_effects_text =
#include "effects.toml.inc"
    ;

constexpr int newest_effects_format = 1;
constexpr std::size_t most_effects = 256;
constexpr std::array<std::string_view, 9> particle_shape_names{
    "sliver", "glint", "leaf", "flake", "clod", "droplet", "streak", "flash", "puff"};

/// The two ends of a range, which are one and the same if a single value is given.
std::array<const TomlValue*, 2> ends_of_range(const TomlValue& node) {
  if (!node.is_array()) return {&node, &node};
  if (node.items.size() != 2)
    refuse("found a list of {}; allowed: one value, or a list of two", node.items.size());
  return {&node.items.front(), &node.items.back()};
}

auto reads_quantity(float& value, Unit unit, double min, double max) {
  return [&value, unit, min, max](const TomlValue& node) {
    value = authoring::to_quantity(node, unit, min, max);
  };
}

auto reads_range(FloatRange& value, Unit unit, double min, double max) {
  return [&value, unit, min, max](const TomlValue& node) {
    const auto [least, most] = ends_of_range(node);
    value.least = authoring::to_quantity(*least, unit, min, max);
    value.most = authoring::to_quantity(*most, unit, min, max);
    if (value.least > value.most)
      refuse("found {:g} before {:g}; allowed: the lesser first", value.least, value.most);
  };
}

EffectLayer read_effect_layer(const TomlValue& table, authoring::Problems& problems) {
  using Node = const TomlValue&;
  EffectLayer layer;
  const auto read_shape = [&](Node node) {
    layer.shape = static_cast<ParticleShape>(authoring::to_choice(node, particle_shape_names));
  };
  const auto read_offset = [&](Node node) {
    layer.offset = authoring::to_vector(node, Unit::metres, -50, 50);
  };
  const auto read_radius = [&](Node node) {
    layer.radius = node.is_array() ? authoring::to_vector(node, Unit::metres, 0, 50)
                                   : Vec3(authoring::to_quantity(node, Unit::metres, 0, 50));
  };
  const auto read_colours = [&](Node node) {
    const auto [one, other] = ends_of_range(node);
    layer.colour = authoring::to_colour(*one);
    layer.other_colour = authoring::to_colour(*other);
  };
  const bool is_valid = problems.read_table(
      "effect.layer", table,
      {{"shape", read_shape, true},
       {"count", [&](Node node) { layer.count = authoring::to_whole(node, 0, 2000); }},
       {"scrape_rate", reads_quantity(layer.scrape_rate, Unit::hertz, 0, 5000)},
       {"rolling_rate", reads_quantity(layer.rolling_rate, Unit::hertz, 0, 5000)},
       {"tags", [&](Node node) { layer.tags = authoring::to_texts(node); }},
       {"min_intensity", reads_quantity(layer.min_intensity, Unit::none, 0, 0.99)},
       {"offset", read_offset},
       {"radius", read_radius},
       {"speed", reads_range(layer.speed, Unit::metres_per_second, 0, 100)},
       {"spread", reads_range(layer.spread, Unit::degrees, 0, 180)},
       {"lift", reads_range(layer.lift, Unit::metres_per_second, -100, 100)},
       {"outward", reads_range(layer.outward, Unit::metres_per_second, -100, 100)},
       {"inherit", reads_range(layer.inherit, Unit::none, -2, 2)},
       {"gravity", reads_quantity(layer.gravity, Unit::none, -10, 10)},
       {"drag", reads_quantity(layer.drag, Unit::none, 0, 50)},
       {"bounce", reads_quantity(layer.bounce, Unit::none, 0, 1)},
       {"settles", [&](Node node) { layer.settles = authoring::to_bool(node); }},
       {"flutter", reads_quantity(layer.flutter, Unit::metres_per_second, 0, 10)},
       {"spin", reads_quantity(layer.spin, Unit::degrees_per_second, 0, 10000)},
       {"life", reads_range(layer.life, Unit::seconds, 0.01, 60)},
       {"size", reads_range(layer.size, Unit::metres, 0.001, 10)},
       {"growth", reads_quantity(layer.growth, Unit::none, 0, 20)},
       {"colour", read_colours},
       {"opacity", reads_quantity(layer.opacity, Unit::none, 0, 1)}});
  if (is_valid && layer.count == 0 && layer.scrape_rate == 0.0F && layer.rolling_rate == 0.0F) {
    problems.add(table.begin.line, "effect.layer",
                 "it makes no particles; allowed: a count, a scrape_rate or a rolling_rate");
  }
  return layer;
}

/// `earlier` has the file's effects so far.
Effect read_one_effect(const TomlValue& table, const EffectSet& earlier,
                       authoring::Problems& problems) {
  Effect effect;
  const auto read_name = [&](const TomlValue& node) {
    effect.name = authoring::trimmed(authoring::to_text(node));
    if (effect.name.empty()) refuse("it is empty; allowed: a name");
    if (earlier.find(effect.name) != nullptr) refuse("\"{}\" is given twice", effect.name);
  };
  const auto read_layers = [&](const TomlValue& node) {
    const std::vector<TomlValue>& layers = authoring::to_array(node, Effect::most_layers);
    effect.layers.reserve(layers.size());
    for (const TomlValue& layer : layers)
      effect.layers.push_back(read_effect_layer(layer, problems));
  };
  problems.read_table(
      "effect", table,
      {{"name", read_name, true},
       {"min_rolling_intensity", reads_quantity(effect.min_rolling_intensity, Unit::none, 0, 0.99)},
       {"intensity_parameter",
        [&](const TomlValue& node) { effect.intensity_parameter = authoring::to_text(node); }},
       {"layer", read_layers}});
  return effect;
}

EffectSet read_effect_file(const TomlValue& root, const std::filesystem::path& path) {
  EffectSet set;
  authoring::Problems problems(path);
  const auto read_format = [](const TomlValue& node) {
    authoring::check_format(node, newest_effects_format);
  };
  const auto read_budget = [&](const TomlValue& node) {
    set.budget = static_cast<std::size_t>(authoring::to_whole(node, 0, 100'000));
  };
  const auto read_all = [&](const TomlValue& node) {
    const std::vector<TomlValue>& effects = authoring::to_array(node, most_effects);
    set.effects.reserve(effects.size());
    for (const TomlValue& effect : effects)
      set.effects.push_back(read_one_effect(effect, set, problems));
  };
  problems.read_table("", root,
                      {{"format", read_format}, {"budget", read_budget}, {"effect", read_all}});
  if (!problems.empty()) throw BadInput(problems.error().message);
  return set;
}

}  // namespace

const Effect* EffectSet::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      effects, [&](const Effect& effect) { return authoring::same_name(effect.name, name); });
  return found == effects.end() ? nullptr : &*found;
}

EffectSet shipped_effects() {
  const std::filesystem::path path = "effects.toml";
  return read_effect_file(or_throw<BadInput>(authoring::parse_toml(shipped_effects_text, path)),
                          path);
}

EffectSet read_effects(const std::filesystem::path& path) {
  EffectSet set = read_effect_file(or_throw<BadInput>(authoring::read_toml(path)), path);
  EffectSet shipped = shipped_effects();
  for (Effect& effect : shipped.effects) {
    if (set.find(effect.name) == nullptr) set.effects.push_back(std::move(effect));
  }
  return set;
}

}  // namespace crumple::app
