#include "effects/effect_set.h"

#include <algorithm>
#include <array>

#include "failure.h"
#include "text/refusal.h"
#include "text/toml_file.h"
#include "text/words.h"

namespace crumple::app {
namespace {

constexpr std::string_view shipped_effects_text =
#include "effects.toml.inc"
    ;

constexpr int newest_effects_format = 1;
constexpr std::size_t most_effects = 256;
constexpr std::array<std::string_view, 9> particle_shape_names{
    "sliver", "glint", "leaf", "flake", "clod", "droplet", "streak", "flash", "puff"};

/// The two ends of a range, which are one and the same if a single value is given.
std::array<const toml::node*, 2> ends_of_range(const toml::node& node) {
  const toml::array* list = node.as_array();
  if (list == nullptr) return {&node, &node};
  if (list->size() != 2)
    authoring::refuse("found a list of {}; allowed: one value, or a list of two", list->size());
  return {list->get(0), list->get(1)};
}

const toml::array& tables_up_to(const toml::node& node, std::size_t most) {
  const toml::array& tables = authoring::to_array(node);
  if (tables.size() > most)
    authoring::refuse("there are {}; allowed: up to {}", tables.size(), most);
  return tables;
}

auto reads_quantity(float& value, Unit unit, double min, double max) {
  return [&value, unit, min, max](const toml::node& node) {
    value = authoring::to_quantity(node, unit, min, max);
  };
}

auto reads_between(Between& value, Unit unit, double min, double max) {
  return [&value, unit, min, max](const toml::node& node) {
    const auto [least, most] = ends_of_range(node);
    value.least = authoring::to_quantity(*least, unit, min, max);
    value.most = authoring::to_quantity(*most, unit, min, max);
    if (value.least > value.most)
      authoring::refuse("found {:g} before {:g}; allowed: the lesser first", value.least,
                        value.most);
  };
}

EffectLayer read_effect_layer(const toml::node& table, authoring::Problems& problems) {
  using Node = const toml::node&;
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
  const bool is_sound = problems.read_table(
      "effect.layer", table,
      {{"shape", read_shape, true},
       {"count", [&](Node node) { layer.count = authoring::to_whole(node, 0, 2000); }},
       {"scrape_rate", reads_quantity(layer.scrape_rate, Unit::hertz, 0, 5000)},
       {"rolling_rate", reads_quantity(layer.rolling_rate, Unit::hertz, 0, 5000)},
       {"tags", [&](Node node) { layer.tags = authoring::to_texts(node); }},
       {"min_intensity", reads_quantity(layer.min_intensity, Unit::none, 0, 0.99)},
       {"offset", read_offset},
       {"radius", read_radius},
       {"speed", reads_between(layer.speed, Unit::metres_per_second, 0, 100)},
       {"spread", reads_between(layer.spread, Unit::degrees, 0, 180)},
       {"lift", reads_between(layer.lift, Unit::metres_per_second, -100, 100)},
       {"outward", reads_between(layer.outward, Unit::metres_per_second, -100, 100)},
       {"inherit", reads_between(layer.inherit, Unit::none, -2, 2)},
       {"gravity", reads_quantity(layer.gravity, Unit::none, -10, 10)},
       {"drag", reads_quantity(layer.drag, Unit::none, 0, 50)},
       {"bounce", reads_quantity(layer.bounce, Unit::none, 0, 1)},
       {"settles", [&](Node node) { layer.settles = authoring::to_bool(node); }},
       {"flutter", reads_quantity(layer.flutter, Unit::metres_per_second, 0, 10)},
       {"spin", reads_quantity(layer.spin, Unit::degrees_per_second, 0, 10000)},
       {"life", reads_between(layer.life, Unit::seconds, 0.01, 60)},
       {"size", reads_between(layer.size, Unit::metres, 0.001, 10)},
       {"growth", reads_quantity(layer.growth, Unit::none, 0, 20)},
       {"colour", read_colours},
       {"opacity", reads_quantity(layer.opacity, Unit::none, 0, 1)}});
  if (is_sound && layer.count == 0 && layer.scrape_rate == 0.0F && layer.rolling_rate == 0.0F) {
    problems.add(table.source().begin.line, "effect.layer",
                 "it makes no particles; allowed: a count, a scrape_rate or a rolling_rate");
  }
  return layer;
}

/// `earlier` has the file's effects so far.
Effect read_one_effect(const toml::node& table, const EffectSet& earlier,
                       authoring::Problems& problems) {
  Effect effect;
  const auto read_name = [&](const toml::node& node) {
    effect.name = authoring::trimmed(authoring::to_text(node));
    if (effect.name.empty()) authoring::refuse("it is empty; allowed: a name");
    if (earlier.find(effect.name) != nullptr)
      authoring::refuse("\"{}\" is given twice", effect.name);
  };
  const auto read_layers = [&](const toml::node& node) {
    const toml::array& layers = tables_up_to(node, Effect::most_layers);
    effect.layers.reserve(layers.size());
    for (const toml::node& layer : layers)
      effect.layers.push_back(read_effect_layer(layer, problems));
  };
  problems.read_table(
      "effect", table,
      {{"name", read_name, true},
       {"min_rolling_intensity", reads_quantity(effect.min_rolling_intensity, Unit::none, 0, 0.99)},
       {"intensity_parameter",
        [&](const toml::node& node) { effect.intensity_parameter = authoring::to_text(node); }},
       {"layer", read_layers}});
  return effect;
}

EffectSet read_effect_file(const toml::table& root, const std::filesystem::path& path) {
  EffectSet set;
  authoring::Problems problems(path);
  const auto read_format = [](const toml::node& node) {
    authoring::check_format(node, newest_effects_format);
  };
  const auto read_budget = [&](const toml::node& node) {
    set.budget = static_cast<std::size_t>(authoring::to_whole(node, 0, 100'000));
  };
  const auto read_all = [&](const toml::node& node) {
    const toml::array& effects = tables_up_to(node, most_effects);
    set.effects.reserve(effects.size());
    for (const toml::node& effect : effects)
      set.effects.push_back(read_one_effect(effect, set, problems));
  };
  problems.read_table("", root,
                      {{"format", read_format}, {"budget", read_budget}, {"effect", read_all}});
  if (!problems.empty()) throw BadInput(problems.error().message);
  return set;
}

}  // namespace

bool same_effect_name(std::string_view first, std::string_view second) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(first, second, {}, lower, lower);
}

const Effect* EffectSet::find(std::string_view name) const {
  const auto found = std::ranges::find_if(
      effects, [&](const Effect& effect) { return same_effect_name(effect.name, name); });
  return found == effects.end() ? nullptr : &*found;
}

EffectSet shipped_effects() {
  const std::filesystem::path path = "effects.toml";
  return read_effect_file(
      or_throw<BadInput>(authoring::parse_toml(std::string(shipped_effects_text), path)), path);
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
