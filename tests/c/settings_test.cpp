#include "crumple/settings.h"

#include "car.h"
#include "cooked/sample.h"

namespace crumple::testing {
namespace {

std::vector<double> numbers_at(crumple_settings settings, const char* key) {
  return all<double>(crumple_settings_get_numbers, settings, key);
}

std::string text_at(crumple_settings settings, const char* key) {
  return get<const char*>(crumple_settings_get_text, settings, key);
}

/// The C rows are the table's own, and each that is no table takes its own value back.
template <typename T>
void expect_rows_of(std::uint32_t subject) {
  const crumple_settings settings = make(crumple_settings_create, subject);
  const auto rows = all<crumple_setting>(crumple_settings_list, settings);
  auto row = rows.begin();
  const auto expect_row = [&](const std::string& key, const Setting& setting) {
    ASSERT_NE(row, rows.end());
    const crumple_setting& listed = *row++;
    EXPECT_EQ(listed.key, key);
    EXPECT_EQ(flat(listed.unit, listed.help, listed.min, listed.max),
              flat(symbol_of(setting.unit), setting.help, setting.min, setting.max));
    if (listed.type == CRUMPLE_VALUE_TABLE) {
      EXPECT_THAT(key, ::testing::AnyOf("profile.stiffness_zones", "profile.sensors",
                                        "wheels.surfaces", "impact.set"));
    } else if (listed.number_count == 0) {
      EXPECT_DONE(
          crumple_settings_set_text(settings, listed.key, text_at(settings, listed.key).c_str()));
    } else {
      const std::vector<double> numbers = numbers_at(settings, listed.key);
      EXPECT_DONE(
          crumple_settings_set_numbers(settings, listed.key, numbers.data(), count_of(numbers)));
      if (auto* const* real = std::get_if<float*>(&setting.value)) EXPECT_EQ(numbers, flat(**real));
    }
  };
  T defaults;
  for (const Setting& setting : settings_of(defaults)) {
    const std::string key(setting.key);
    if (auto* const* shape = std::get_if<DirtShape*>(&setting.value)) {
      for (const Setting& part : settings_of(**shape))
        expect_row(key + "." + std::string(part.key), part);
    } else {
      expect_row(key, setting);
    }
  }
  EXPECT_EQ(row, rows.end());
}

TEST(CSettings, EveryKeyOfEveryTableIsListedAndCanBeSet) {
  expect_rows_of<Profile>(CRUMPLE_SETTINGS_PROFILE);
  expect_rows_of<WorldSettings>(CRUMPLE_SETTINGS_WORLD);
  expect_rows_of<Hinge>(CRUMPLE_SETTINGS_HINGE);
  expect_rows_of<Glazing>(CRUMPLE_SETTINGS_GLASS);
  expect_rows_of<PropProfile>(CRUMPLE_SETTINGS_PROP);
  expect_rows_of<Species>(CRUMPLE_SETTINGS_TREE);
  expect_rows_of<ImpactRow>(CRUMPLE_SETTINGS_IMPACT_ROW);
}

TEST(CSettings, ARefusedValueIsNamedAndChangesNothing) {
  const crumple_settings profile =
      settings_with(CRUMPLE_SETTINGS_PROFILE, {{"profile.buckle", {0.75}}});
  const auto set = [&](const char* key, double number) {
    return crumple_settings_set_number(profile, key, number);
  };
  EXPECT_FAILS(set("profile.buckle", 3), CRUMPLE_ERROR_REFUSED,
               "profile.buckle is 3; allowed: 0 to 2");
  EXPECT_FAILS(set("profile.buckle", 1e300), CRUMPLE_ERROR_REFUSED, "finite");
  EXPECT_EQ(numbers_at(profile, "profile.buckle"), flat(0.75));
  EXPECT_FAILS(set("profile.mud_shape.fan", 11), CRUMPLE_ERROR_REFUSED,
               "profile.mud_shape.fan is 11");
  EXPECT_FAILS(set("profile.dents", 2), CRUMPLE_ERROR_REFUSED, "0 or 1");
  EXPECT_FAILS(set("profile.crush_model", 0.5), CRUMPLE_ERROR_REFUSED, "whole");
  EXPECT_FAILS(set("profile.crush_model", 2), CRUMPLE_ERROR_REFUSED, "speed, force");
  EXPECT_FAILS(set("profile.resolution", 8), CRUMPLE_ERROR_ARGUMENT, "takes 3 numbers");
  EXPECT_FAILS(set("profile.rigid_tags", 1), CRUMPLE_ERROR_ARGUMENT, "holds text");
  EXPECT_FAILS(set("profile.sensors", 1), CRUMPLE_ERROR_ARGUMENT, "holds a table");
  EXPECT_FAILS(set("atlas.slots", 1), CRUMPLE_ERROR_ARGUMENT, "PROFILE has no key \"atlas.slots\"");
  EXPECT_FAILS(crumple_settings_set_zones(profile, given(crumple_zone{}), 1), CRUMPLE_ERROR_REFUSED,
               "box");
  EXPECT_TRUE(all<crumple_zone>(crumple_settings_get_zones, profile).empty());
  EXPECT_FAILS(crumple_settings_clear_impact_rows(profile), CRUMPLE_ERROR_HANDLE,
               "not CRUMPLE_SETTINGS_WORLD");
}

TEST(CSettings, ADefinitionGivesBackWhatItWasMadeOf) {
  const crumple_definition car = car_definition();
  const auto copy = [&](std::uint32_t subject) {
    return make(crumple_definition_copy_settings, car, subject, 0U);
  };
  EXPECT_EQ(numbers_at(copy(CRUMPLE_SETTINGS_HINGE), "hinge.axis"), flat(0, -1, 0));
  EXPECT_NEAR(numbers_at(copy(CRUMPLE_SETTINGS_HINGE), "hinge.open_angle")[0], 65, 1e-4);
  EXPECT_EQ(numbers_at(copy(CRUMPLE_SETTINGS_GLASS), "glass.shards"), flat(3));
  EXPECT_STREQ(all<crumple_fitting>(crumple_definition_get_panes, car)[0].name, "lamp");
  EXPECT_EQ(all<crumple_wheel>(crumple_definition_get_wheels, car)[1].centre.x, -0.8F);
  EXPECT_EQ(all<crumple_shape>(crumple_definition_get_shapes, car)[0].points[7].z, 2);

  const crumple_settings profile = copy(CRUMPLE_SETTINGS_PROFILE);
  const crumple_sensor sensor = all<crumple_sensor>(crumple_settings_get_sensors, profile)[0];
  EXPECT_EQ(flat(sensor.name, sensor.full_depth, sensor.thresholds[0]), flat("engine", 0.1F, 0.5));
  EXPECT_EQ(all<crumple_zone>(crumple_settings_get_zones, profile)[0].stiffness, 1.5F);
  for (const std::vector<double>& bounds : {flat(-1, 0, -2, 1, 1, 2), std::vector<double>()}) {
    EXPECT_DONE(
        crumple_settings_set_numbers(profile, "profile.bounds", bounds.data(), count_of(bounds)));
    EXPECT_EQ(numbers_at(profile, "profile.bounds"), bounds);
  }
  EXPECT_DONE(crumple_settings_set_text(profile, "profile.rigid_tags", "seat,wheel"));
  EXPECT_EQ(text_at(profile, "profile.rigid_tags"), "seat,wheel");
  const crumple_definition tagged = make(crumple_definition_with_profile, car, profile);
  EXPECT_FALSE(get<crumple_bool>(crumple_definition_deforms, tagged, "front,Wheel"));
  EXPECT_TRUE(get<crumple_bool>(crumple_definition_deforms, tagged, "front"));
}

TEST(CSettings, ABodysOwnAreUnsetUntilTheyAreGiven) {
  const crumple_settings own = settings_with(CRUMPLE_SETTINGS_BODY, {{"judge.contact_gap", {2}}});
  EXPECT_TRUE(numbers_at(own, "wheels.ground_mask").empty());
  EXPECT_DONE(crumple_settings_set_number(own, "wheels.ground_mask", 3));
  EXPECT_DONE(crumple_settings_set_text(own, "slam.open_tag", ""));
  EXPECT_DONE(crumple_settings_set_text(own, "slam.closed_tag", "Impact.Boom"));
  EXPECT_DONE(crumple_settings_set_text(own, "slam.closed_tag", nullptr));
  EXPECT_FAILS(crumple_settings_set_number(own, "judge.contact_gap", 11), CRUMPLE_ERROR_REFUSED,
               "judge.contact_gap is 11");

  const CollisionShape box = car_description().collision[0];
  const crumple_shape shape = plain(box);
  for (const crumple_definition definition :
       {make(crumple_definition_with_settings, car_definition(), own),
        make(crumple_definition_create,
             given(crumple_description{.shape_count = 1, .shapes = &shape, .settings = own}))}) {
    const crumple_settings copy =
        make(crumple_definition_copy_settings, definition, 0U + CRUMPLE_SETTINGS_BODY, 0U);
    EXPECT_EQ(numbers_at(copy, "judge.contact_gap"), flat(2));
    EXPECT_EQ(numbers_at(copy, "wheels.ground_mask"), flat(3));
    EXPECT_EQ(text_at(copy, "slam.open_tag"), "");
    EXPECT_EQ(get<const char*>(crumple_settings_get_text, copy, "slam.closed_tag"), nullptr);
  }

  const crumple_world world = make(crumple_world_create, given(bare_table()), nullptr);
  add_car(world, car_definition(), 1);
  EXPECT_DONE(crumple_feedback_set_body_settings(world, 1, own));
  EXPECT_FAILS(crumple_feedback_set_body_settings(world, 2, own), CRUMPLE_ERROR_REFUSED,
               "is not observed");
}

TEST(CSettings, AWorldTakesSurfacesAndImpactRows) {
  const crumple_world world = make(crumple_world_create, given(bare_table()), nullptr);
  const crumple_settings settings = make(crumple_world_copy_settings, world);
  const std::array surfaces{sized(crumple_surface{0, 0, "ice", "glaze,frost", {0, 0, 1, 0}}),
                            crumple_surface{0, 1, "else"}};
  EXPECT_DONE(crumple_settings_set_surfaces(settings, surfaces.data(), 2));
  const auto rows = all<crumple_surface>(crumple_settings_get_surfaces, settings);
  EXPECT_EQ(flat(rows.size(), rows[0].materials, rows[0].deposit, rows[1].is_default),
            flat(2, "glaze,frost", 0, 0, 1, 0, true));

  const std::array assets{
      sized(crumple_impact_asset{0, CRUMPLE_CUE_SOUND, nullptr, "ding", "", 1.5F}),
      crumple_impact_asset{0, CRUMPLE_CUE_EFFECT, nullptr, "sparks", ""},
      crumple_impact_asset{0, CRUMPLE_CUE_SOUND, nullptr, "tink", "ice,snow"}};
  const crumple_settings quiet =
      settings_with(CRUMPLE_SETTINGS_IMPACT_ROW, {{"row.volume", {0.25, 0.25}}});
  EXPECT_DONE(crumple_settings_clear_impact_rows(settings));
  EXPECT_DONE(crumple_settings_set_impact_row(settings, "impact.bell", 0, assets.data(), 1));
  EXPECT_DONE(crumple_settings_set_impact_row(settings, "Impact.Bell", quiet, assets.data(), 3));
  EXPECT_FAILS(crumple_settings_set_impact_row(settings, "no tag", 0, nullptr, 0),
               CRUMPLE_ERROR_REFUSED, "row.tag");
  const auto listed = all<crumple_impact_asset>(crumple_settings_get_impact_assets, settings);
  ASSERT_EQ(listed.size(), 3U);
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const auto fields = [](const crumple_impact_asset& each) {
      return flat(each.kind, each.name, each.surfaces, each.length);
    };
    EXPECT_EQ(fields(listed[index]), fields(assets[index]));
  }
  EXPECT_EQ(numbers_at(make(crumple_settings_copy_impact_tuning, settings, "Impact.Bell.Small"),
                       "row.volume"),
            flat(0.25, 0.25));

  EXPECT_DONE(crumple_world_set_settings(world, settings));
  EXPECT_STREQ(
      get<const char*>(crumple_world_get_surface_name, world, crumple_material_named("Glaze")),
      "ice");
  const auto play = [&] {
    EXPECT_DONE(crumple_feedback_play(
        world,
        given(crumple_impact{
            .intensity = 1, .tag = "Impact.Bell", .surface = crumple_material_named("snow")})));
    step_bare(world);
    return all<crumple_cue>(crumple_events_get_sounds, world);
  };
  const std::vector<crumple_cue> cues = play();
  ASSERT_EQ(cues.size(), 1U);
  EXPECT_EQ(flat(cues[0].name, cues[0].volume), flat("tink", 0.25));
  EXPECT_DONE(crumple_world_set_view_point(world, given(crumple_point{500, 0, 0})));
  step_bare(world);
  EXPECT_TRUE(play().empty());
}

class CCooked : public ::testing::Test {
 protected:
  Bytes bytes = write_cooked(sample_cooked()).value();
  crumple_cooked cooked = make(crumple_cooked_open, bytes.data(), bytes.size());
};

TEST_F(CCooked, GivesDefinitionsAndTablesByName) {
  const crumple_definition cart = make(crumple_cooked_create_definition, cooked, "Cart");
  const crumple_fitting mirror = all<crumple_fitting>(crumple_definition_get_parts, cart)[1];
  EXPECT_EQ(flat(mirror.name, mirror.has_parent, mirror.parent), flat("mirror", true, 0));
  const auto wheel = all<crumple_cooked_wheel>(crumple_cooked_get_wheels, cooked, "cart")[0];
  EXPECT_EQ(flat(wheel.name, wheel.width), flat("front_left", 0.25));

  const crumple_settings settings = make(crumple_settings_create, 0U + CRUMPLE_SETTINGS_WORLD);
  EXPECT_DONE(crumple_cooked_use_table(cooked, CRUMPLE_COOKED_SURFACE_TABLE, "winter", settings));
  EXPECT_DONE(crumple_cooked_use_table(cooked, CRUMPLE_COOKED_IMPACT_SET, "bells", settings));
  EXPECT_STREQ(all<crumple_surface>(crumple_settings_get_surfaces, settings)[0].sound, "hiss");
  EXPECT_STREQ(all<crumple_impact_asset>(crumple_settings_get_impact_assets, settings)[0].name,
               "ding");

  crumple_definition none = 0;
  EXPECT_FAILS(crumple_cooked_create_definition(cooked, "gate", &none), CRUMPLE_ERROR_ARGUMENT,
               "no vehicle called \"gate\"");
  EXPECT_EQ(crumple_cooked_open(bytes.data(), bytes.size() - 1, &none), CRUMPLE_ERROR_REFUSED);
}

TEST_F(CCooked, GivesWhatItTakesToDraw) {
  const auto entries = all<crumple_cooked_entry>(crumple_cooked_list, cooked);
  ASSERT_EQ(entries.size(), 5U);
  const crumple_cooked_entry& cart = entries[0];
  EXPECT_EQ(flat(cart.name, cart.copyright, cart.mass, cart.centre_of_mass, cart.dimensions),
            flat("cart", "nobody", 900, 0, 0.5, 0.25, 2, 1, 4));
  EXPECT_EQ(flat(entries[2].kind, entries[2].coarse_model > 0, entries[4].model),
            flat(CRUMPLE_COOKED_SPECIES, true, 0));

  const auto mesh = all<crumple_cooked_mesh>(crumple_cooked_get_meshes, cooked, cart.model)[0];
  EXPECT_EQ(flat(mesh.name, mesh.role, mesh.item, mesh.part, mesh.level_of_detail,
                 mesh.vertex_count, mesh.positions[1], mesh.normals[2], mesh.indices[1]),
            flat("panel", CRUMPLE_MESH_PART, 1, 1, 2, 3, 0.5, 1, 2, 1, 0, 0, 2));
  const float* values = nullptr;
  EXPECT_EQ(
      get<std::uint32_t>(crumple_cooked_get_attribute, cooked, cart.model, 0U, "TANGENT", &values),
      0U);
  EXPECT_EQ(get<std::uint32_t>(crumple_cooked_get_attribute, cooked, cart.model, 0U, "TEXCOORD_0",
                               &values),
            2U);
  EXPECT_EQ(values[2], 1);
  const auto paint =
      all<crumple_cooked_material>(crumple_cooked_get_materials, cooked, cart.model)[0];
  EXPECT_EQ(flat(paint.alpha, paint.colour[3], paint.roughness, paint.normal_map.coordinates,
                 paint.normal_map.transform[1]),
            flat(CRUMPLE_ALPHA_BLEND, 0.4F, 0.25, 3, 4, 5, 6));
  const auto image = all<crumple_cooked_image>(crumple_cooked_get_images, cooked, cart.model)[0];
  EXPECT_EQ(Bytes(image.bytes, image.bytes + image.byte_count), (Bytes{0, 128, 255}));
}

}  // namespace
}  // namespace crumple::testing
