#include "objects.h"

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

using DescriptionCall = Reading<DefinitionObject, &DefinitionObject::description>;

/// Makes a definition that differs from another in one member.
template <typename Settings>
crumple_status definition_with(const char* function, crumple_definition definition,
                               Settings BodyDescription::* member, crumple_settings settings,
                               crumple_definition* made) {
  DescriptionCall call(function, definition);
  const auto tuned = settings_in<Settings>(call, settings);
  return call.get(made, "made", [&](BodyDescription description) {
    description.*member = tuned;
    return create_definition(std::move(description));
  });
}

crumple_wheel wheel_to_c(const WheelDescription& wheel) {
  return {.centre = to_c(wheel.centre), .radius = wheel.radius};
}

/// Of a part or a pane.
constexpr auto fitting_to_c = [](const auto& fitting) {
  return crumple_fitting{.has_parent = u32(fitting.parent.has_value()),
                         .name = fitting.name.c_str(),
                         .parent = u32(fitting.parent.value_or(0))};
};

}  // namespace

Result<crumple_definition> crumple::c::create_definition(BodyDescription description) {
  const Result<BodyDefinition> definition = BodyDefinition::create(std::move(description));
  if (!definition) return definition.error();
  return new_handle<DefinitionObject>(definition.value());
}

crumple_status crumple_definition_create(const crumple_description* description,
                                         crumple_definition* definition) {
  Call call(__func__);
  BodyDescription given = description_of(call, call.in(description, "description"));
  return call.get(definition, "definition", [&] { return create_definition(std::move(given)); });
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
  Reading<DefinitionObject> call(__func__, definition);
  return call.get(info, "info", [](const DefinitionObject& object) -> crumple_definition_info {
    const glm::uvec3 nodes(object.definition.node_counts());
    const BodyDescription& description = object.description();
    return {.node_counts = {nodes.x, nodes.y, nodes.z},
            .lattice_bounds = to_c(object.definition.lattice_bounds()),
            .wheel_count = u32(description.wheels.size()),
            .part_count = u32(description.parts.size()),
            .pane_count = u32(description.panes.size()),
            .sensor_count = u32(description.profile.sensors.size())};
  });
}

crumple_status crumple_definition_get_shapes(crumple_definition definition, crumple_shape* shapes,
                                             uint32_t capacity, uint32_t* count) {
  DescriptionCall call(__func__, definition);
  const auto blocks_of = [](const BodyDescription& body) { return as_blocks(body.collision); };
  return call.list(shapes, capacity, count, "shapes", blocks_of, each_to_c);
}

crumple_status crumple_definition_get_wheels(crumple_definition definition, crumple_wheel* wheels,
                                             uint32_t capacity, uint32_t* count) {
  DescriptionCall call(__func__, definition);
  return call.list(wheels, capacity, count, "wheels", &BodyDescription::wheels, wheel_to_c);
}

crumple_status crumple_definition_get_parts(crumple_definition definition, crumple_fitting* parts,
                                            uint32_t capacity, uint32_t* count) {
  DescriptionCall call(__func__, definition);
  return call.list(parts, capacity, count, "parts", &BodyDescription::parts, fitting_to_c);
}

crumple_status crumple_definition_get_panes(crumple_definition definition, crumple_fitting* panes,
                                            uint32_t capacity, uint32_t* count) {
  DescriptionCall call(__func__, definition);
  return call.list(panes, capacity, count, "panes", &BodyDescription::panes, fitting_to_c);
}

crumple_status crumple_definition_copy_settings(crumple_definition definition, uint32_t subject,
                                                uint32_t index, crumple_settings* settings) {
  DescriptionCall call(__func__, definition);
  auto out = call.out(settings, "settings");
  return call.run([&](const BodyDescription& description) {
    const auto& [profile, collision, wheels, parts, glass, own_settings] = description;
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
  DescriptionCall call(__func__, definition);
  return call.get(deforms, "deforms", [&](const BodyDescription& description) {
    return u32(crumple::deforms(description.profile, split_names(tags)));
  });
}
