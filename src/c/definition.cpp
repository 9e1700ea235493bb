#include "objects.h"
#include "settings_object.h"

using namespace crumple;
using namespace crumple::c;

namespace {

template <typename Fitting>
std::optional<std::size_t> parent_in(const Fitting& fitting) {
  return fitting.has_parent != 0 ? std::optional<std::size_t>(fitting.parent) : std::nullopt;
}

BodyDescription description_of(Call& call, const crumple_description& given) {
  const auto wheel_of = [](const crumple_wheel& wheel) {
    return WheelDescription{from_c(wheel.centre), wheel.radius};
  };
  const auto part_of = [&](const crumple_part& part) {
    return PartDescription{
        text_of(part.name),
        settings_or_defaults<Hinge>(call, part.hinge),
        call.shapes(part.shapes, part.shape_count, "a part's shapes"),
        parent_in(part),
        call.in_all(part.body_shapes, part.body_shape_count, "a part's body_shapes",
                    [](std::size_t index) { return index; }),
        call.shapes(part.remains, part.remains_count, "a part's remains")};
  };
  const auto pane_of = [&](const crumple_pane& pane) {
    return PaneDescription{
        text_of(pane.name), settings_or_defaults<Glazing>(call, pane.glass),
        call.in_all(pane.points, pane.point_count, "a pane's points", each_from_c),
        parent_in(pane)};
  };
  return {settings_or_defaults<Profile>(call, given.profile),
          call.shapes(given.shapes, given.shape_count, "shapes"),
          call.in_all(given.wheels, given.wheel_count, "wheels", wheel_of),
          call.in_all(given.parts, given.part_count, "parts", part_of),
          call.in_all(given.panes, given.pane_count, "panes", pane_of),
          settings_or_defaults<BodySettings>(call, given.settings)};
}

const BodyDescription* description_in(Call& call, crumple_definition handle) {
  const auto* object = call.read<DefinitionObject>(handle);
  return object != nullptr ? &object->definition.description() : nullptr;
}

/// Makes a definition that differs from another in one member.
template <typename Settings>
crumple_status definition_with(const char* function, crumple_definition definition,
                               Settings BodyDescription::* member, crumple_settings settings,
                               crumple_definition* made) {
  Call call(function);
  const BodyDescription* description = description_in(call, definition);
  const auto tuned = settings_in<Settings>(call, settings);
  auto out = call.out(made, "made");
  return call.run([&] {
    BodyDescription next = *description;
    next.*member = tuned;
    create_definition(call, std::move(next), out);
  });
}

crumple_fitting fitting_of(const std::string& name, std::optional<std::size_t> parent) {
  return {.has_parent = u32(parent.has_value()),
          .name = name.c_str(),
          .parent = u32(parent.value_or(0))};
}

}  // namespace

void crumple::c::create_definition(Call& call, BodyDescription description,
                                   Output<std::uint64_t>& made) {
  const Result<BodyDefinition> definition = BodyDefinition::create(std::move(description));
  if (call.take(definition)) made.set(enrol<DefinitionObject>(definition.value()).handle);
}

crumple_status crumple_definition_create(const crumple_description* description,
                                         crumple_definition* definition) {
  Call call(__func__);
  BodyDescription described = description_of(call, call.in(description, "description"));
  auto out = call.out(definition, "definition");
  return call.run([&] { create_definition(call, std::move(described), out); });
}

crumple_status crumple_definition_with_profile(crumple_definition definition,
                                               crumple_settings profile, crumple_definition* made) {
  return definition_with(__func__, definition, &BodyDescription::profile, profile, made);
}

crumple_status crumple_definition_with_settings(crumple_definition definition,
                                                crumple_settings settings,
                                                crumple_definition* made) {
  return definition_with(__func__, definition, &BodyDescription::settings, settings, made);
}

crumple_status crumple_definition_destroy(crumple_definition definition) {
  return Call(__func__).destroy<DefinitionObject>(definition);
}

crumple_status crumple_definition_get_info(crumple_definition definition,
                                           crumple_definition_info* info) {
  Call call(__func__);
  const auto* object = call.read<DefinitionObject>(definition);
  auto out = call.out(info, "info");
  return call.run([&] {
    const glm::uvec3 nodes(object->definition.node_counts());
    const BodyDescription& description = object->definition.description();
    out.set({.node_counts = {nodes.x, nodes.y, nodes.z},
             .lattice_bounds = to_c(object->definition.lattice_bounds()),
             .wheel_count = u32(description.wheels.size()),
             .part_count = u32(description.parts.size()),
             .pane_count = u32(description.panes.size()),
             .sensor_count = u32(description.profile.sensors.size())});
  });
}

crumple_status crumple_definition_get_shapes(crumple_definition definition, crumple_shape* shapes,
                                             uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const BodyDescription* description = description_in(call, definition);
  auto out = call.out_all(shapes, capacity, count, "shapes");
  return call.run([&] { out.add_all(as_blocks(description->collision), each_to_c); });
}

crumple_status crumple_definition_get_wheels(crumple_definition definition, crumple_wheel* wheels,
                                             uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const BodyDescription* description = description_in(call, definition);
  auto out = call.out_all(wheels, capacity, count, "wheels");
  return call.run([&] {
    for (const WheelDescription& wheel : description->wheels)
      out.add({.centre = to_c(wheel.centre), .radius = wheel.radius});
  });
}

crumple_status crumple_definition_get_parts(crumple_definition definition, crumple_fitting* parts,
                                            uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const BodyDescription* description = description_in(call, definition);
  auto out = call.out_all(parts, capacity, count, "parts");
  return call.run([&] {
    for (const PartDescription& part : description->parts)
      out.add(fitting_of(part.name, part.parent));
  });
}

crumple_status crumple_definition_get_panes(crumple_definition definition, crumple_fitting* panes,
                                            uint32_t capacity, uint32_t* count) {
  Call call(__func__);
  const BodyDescription* description = description_in(call, definition);
  auto out = call.out_all(panes, capacity, count, "panes");
  return call.run([&] {
    for (const PaneDescription& pane : description->panes)
      out.add(fitting_of(pane.name, pane.parent));
  });
}

crumple_status crumple_definition_copy_settings(crumple_definition definition, uint32_t subject,
                                                uint32_t index, crumple_settings* settings) {
  Call call(__func__);
  const BodyDescription* description = description_in(call, definition);
  auto out = call.out(settings, "settings");
  return call.run([&] {
    const auto& [profile, collision, wheels, parts, glass, own_settings] = *description;
    switch (subject) {
      case CRUMPLE_SETTINGS_PROFILE: out.set(new_settings(profile)); break;
      case CRUMPLE_SETTINGS_BODY: out.set(new_settings(own_settings)); break;
      case CRUMPLE_SETTINGS_HINGE:
        if (call.has(index, parts.size(), "part")) out.set(new_settings(parts[index].hinge));
        break;
      case CRUMPLE_SETTINGS_GLASS:
        if (call.has(index, glass.size(), "pane")) out.set(new_settings(glass[index].glazing));
        break;
      default:
        call.fail(CRUMPLE_ERROR_ARGUMENT, "subject is ", subject,
                  "; allowed: CRUMPLE_SETTINGS_PROFILE, _HINGE, _GLASS, _BODY");
    }
  });
}

crumple_status crumple_definition_deforms(crumple_definition definition, const char* tags,
                                          crumple_bool* deforms) {
  Call call(__func__);
  const BodyDescription* description = description_in(call, definition);
  auto out = call.out(deforms, "deforms");
  return call.run([&] { out.set(u32(crumple::deforms(description->profile, split_names(tags)))); });
}
