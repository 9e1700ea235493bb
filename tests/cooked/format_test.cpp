#include "base/checksum.h"
#include "cooked/sample.h"
#include "support/files.h"

namespace crumple::testing {
namespace {

// These build files as docs/cooking.md describes them, with none of the writer's code.

std::string word(std::size_t value) {
  std::string bytes;
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}
std::string real(float value) { return word(std::bit_cast<std::uint32_t>(value)); }
std::string sized(const std::string& value) { return word(value.size()) + value; }
std::string field(const std::string& key, const std::string& value) {
  return static_cast<char>(key.size()) + key + sized(value);
}

Bytes file_of(const std::string& record, std::size_t version = 1) {
  const std::string text = "CRUMCOOK" + word(version) + word(record.size() + 20) + record;
  Bytes bytes(text.begin(), text.end());
  append_checksum(bytes);
  return bytes;
}

Bytes file_of_a_species(const std::string& settings) {
  return file_of(field("species", sized(field("name", "elm") + field("species", settings))));
}

void expect_same_models(const CookedModel& found, const CookedModel& expected) {
  const auto mesh = [](const CookedModel& model) {
    const CookedMesh& m = model.meshes.at(0);
    const CookedAttribute& a = m.attributes.at(0);
    const CookedImage& image = model.images.at(0);
    return std::tie(m.path, m.role, m.index, m.part, m.level_of_detail, m.deforms, m.is_inside,
                    m.material, m.positions, m.normals, m.indices, a.name, a.components, a.values,
                    image.name, image.bytes, model.copyright);
  };
  const auto material = [](const CookedModel& model) {
    const auto map = [](const CookedTexture& t) {
      return std::tie(t.image, t.wrap_s, t.wrap_t, t.coordinates, t.transform);
    };
    const CookedMaterial& m = model.materials.at(0);
    return std::tuple(m.name, m.colour, m.metallic, m.roughness, m.clearcoat, m.clearcoat_roughness,
                      m.transmission, m.emission, m.alpha, m.alpha_cutoff, m.normal_scale,
                      map(m.colour_map), map(m.metallic_roughness_map), map(m.normal_map),
                      map(m.emission_map), map(m.occlusion_map));
  };
  EXPECT_TRUE(mesh(found) == mesh(expected));
  EXPECT_TRUE(material(found) == material(expected));
}

void expect_sample(const Cooked& found) {
  const Cooked sample = sample_cooked();
  const auto vehicle = [](const Cooked& cooked) {
    const CookedVehicle& v = cooked.vehicles.at(0);
    const auto& [profile, collision, wheels, parts, glass, settings] = v.description;
    const auto part = [](const PartDescription& p) {
      return std::tie(p.name, p.hinge, p.collision, p.parent, p.body_shapes, p.remains);
    };
    const PaneDescription& pane = glass.at(0);
    return std::tuple(v.name, v.mass, v.centre_of_mass, v.size, v.wheels.at(0).name,
                      v.wheels[0].width, profile, collision, wheels.at(0).centre, wheels[0].radius,
                      wheels[0].mesh, part(parts.at(0)), part(parts.at(1)), pane.name, pane.glazing,
                      pane.points, pane.parent, settings);
  };
  const auto scenery = [](const Cooked& cooked) {
    const auto& [profile, collision, pieces] = cooked.props.at(0).description;
    const CookedSpecies& tree = cooked.species.at(0);
    return std::tuple(profile, collision, pieces.at(1).hull, pieces[1].centre_of_mass,
                      pieces[1].mass, tree.species, tree.model.copyright, tree.coarse.copyright);
  };
  EXPECT_TRUE(vehicle(found) == vehicle(sample));
  EXPECT_TRUE(scenery(found) == scenery(sample));
  EXPECT_TRUE(found.surface_tables.at(0).table == sample.surface_tables[0].table);
  EXPECT_TRUE(found.impact_sets.at(0).set == sample.impact_sets[0].set);
  expect_same_models(found.vehicles[0].model, sample.vehicles[0].model);
  expect_same_models(found.props[0].model, sample.props[0].model);
}

TEST(CookedFormat, EveryMemberComesBack) {
  expect_sample(must(read_cooked(must(write_cooked(sample_cooked())))));
}

TEST(CookedFormat, AFileOfVersionOneStillLoads) {
  const std::string text = contents_of(CRUMPLE_SOURCE "/tests/cooked/fixtures/version_1.cooked");
  const Cooked cooked = must(read_cooked(Bytes(text.begin(), text.end())));
  EXPECT_EQ(cooked.version, 1);
  expect_sample(cooked);
}

TEST(CookedFormat, EntriesAreFoundByKindAndNameInAnyLetterCase) {
  const Cooked cooked = sample_cooked();
  EXPECT_EQ(cooked.find_vehicle("Cart"), cooked.vehicles.data());
  EXPECT_EQ(cooked.find_prop("GATE"), cooked.props.data());
  EXPECT_EQ(cooked.find_species("post"), cooked.species.data());
  EXPECT_EQ(cooked.find_surface_table("winter"), cooked.surface_tables.data());
  EXPECT_EQ(cooked.find_impact_set("bells"), cooked.impact_sets.data());
  EXPECT_EQ(cooked.find_vehicle("gate"), nullptr);
}

TEST(CookedFormat, AMissingKeyTakesItsDefaultAndAnUnknownOneIsSkipped) {
  const Cooked cooked = must(
      read_cooked(file_of_a_species(field("tree.later", "anything") + field("tree.mass", real(80)) +
                                    field("tree.mode", word(1)))));
  EXPECT_TRUE(cooked.species.at(0).species == (Species{.mode = TreeMode::bend, .mass = 80}));
}

TEST(CookedFormat, ANewerVersionIsRefusedByName) {
  EXPECT_EQ(refusal(read_cooked(file_of(""))), "no error");
  EXPECT_THAT(refusal(read_cooked(file_of("", 2))), HasSubstr("version 2, from a newer Crumple"));
  EXPECT_THAT(refusal(read_cooked(file_of("", 0))), HasSubstr("version 0"));
}

TEST(CookedFormat, EveryTruncationAndEveryFlippedBitIsRefused) {
  Bytes bytes = must(write_cooked(sample_cooked()));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const char* const why = size < 8 ? "not a cooked file" : "cut short";
    ASSERT_THAT(refusal(read_cooked(ByteSpan(bytes).first(size))), HasSubstr(why)) << size;
    for (unsigned bit = 1; bit < 256; bit *= 2) {
      bytes[size] ^= bit;
      ASSERT_THAT(refusal(read_cooked(bytes)), HasSubstr(size < 8 ? why : "damaged")) << size;
      bytes[size] ^= bit;
    }
  }
  bytes.push_back(0);
  EXPECT_THAT(refusal(read_cooked(bytes)), HasSubstr("damaged"));
}

TEST(CookedFormat, MalformedValuesAreRefusedByKey) {
  const std::string mass = field("tree.mass", real(80));
  for (const auto& [settings, why] :
       {std::pair{field("tree.mass", "abc"), "species: tree.mass: it has the wrong length"},
        {field("tree.mode", word(2)), "tree.mode: it is of no known kind"},
        {field("tree.mass", real(NAN)), "species \"elm\": tree.mass is nan"},
        {mass + mass, "a key occurs twice"},
        {"\1x" + word(0xffffffff), "a length runs past its end"}}) {
    EXPECT_THAT(refusal(read_cooked(file_of_a_species(settings))), HasSubstr(why));
  }
}

TEST(CookedFormat, ASmallFileCannotClaimMuchMemory) {
  EXPECT_THAT(refusal(read_cooked(file_of(field("vehicles", std::string(400000, '\0'))))),
              HasSubstr("vehicles: it has too many entries"));
}

TEST(CookedFormat, AnAbsurdWordAnywhereIsRefusedOrHarmlessThoughTheChecksumHolds) {
  const Bytes whole = must(write_cooked(sample_cooked()));
  const std::string record(whole.begin() + 16, whole.end() - 4);
  int refused = 0;
  for (std::size_t offset = 0; offset + 4 <= record.size(); ++offset) {
    const Result<Cooked> read =
        read_cooked(file_of(std::string(record).replace(offset, 4, word(0x7fffffff))));
    refused += read ? 0 : 1;
    if (!read) continue;
    for (const CookedVehicle& vehicle : read->vehicles)
      ASSERT_EQ(refusal(BodyDefinition::create(vehicle.description)), "no error") << offset;
  }
  EXPECT_GT(refused, 1000);
}

TEST(CookedFormat, WhatAGameCouldNotUseIsNotWritten) {
  Cooked cooked = sample_cooked();
  const auto refusal_with = [&](auto& member, std::decay_t<decltype(member)> value) {
    std::swap(member, value);
    std::string message = refusal(write_cooked(cooked));
    std::swap(member, value);
    return message;
  };
  CookedVehicle& cart = cooked.vehicles[0];
  CookedMesh& mesh = cart.model.meshes[0];
  for (const auto& [message, why] :
       {std::pair{refusal_with(mesh.indices[1], 3), "\"cart\": mesh 0: it has the vertex index 3"},
        {refusal_with(mesh.indices, {0, 1}), "three to a triangle"},
        {refusal_with(mesh.material, 1), "the material 1"},
        {refusal_with(mesh.role, CookedMesh::Role::wheel), "the index 1; allowed: under 1"},
        {refusal_with(mesh.part, 2), "the part 2"},
        {refusal_with(mesh.normals, {}), "0 normals"},
        {refusal_with(mesh.positions[0].x, INFINITY), "not finite"},
        {refusal_with(mesh.attributes[0].components, 3), "TEXCOORD_0 has 6 numbers"},
        {refusal_with(cart.model.images, {}), "the image 0"},
        {refusal_with(cart.wheels, {}), "names 0 wheels"},
        {refusal_with(cart.mass, 0), "its mass is 0"},
        {refusal_with(cart.description.profile.buckle, 9), "profile.buckle is 9"},
        {refusal_with(cooked.props[0].description.pieces, {}), "prop \"gate\": mesh 0"},
        {refusal_with(cooked.surface_tables[0].table.rows[0].name, ""), "table \"winter\""},
        {refusal_with(cooked.impact_sets[0].set.failures, {"no ding"}), "no ding"},
        {refusal_with(cooked.species, {{"Elm"}, {"elm"}}), "another species called \"elm\""}}) {
    EXPECT_THAT(message, HasSubstr(why));
  }
}

TEST(CookedFormat, ALevelOfDetailTextureOrAlphaModeOutOfRangeIsRefused) {
  const auto refusal_with = [](const auto& change) {
    Cooked cooked = sample_cooked();
    change(cooked.vehicles[0].model);
    return refusal(write_cooked(cooked));
  };
  EXPECT_THAT(refusal_with([](CookedModel& model) { model.meshes[0].level_of_detail = -1; }),
              HasSubstr("level of detail is -1"));
  EXPECT_THAT(
      refusal_with([](CookedModel& model) { model.materials[0].normal_map.coordinates = -1; }),
      HasSubstr("wrap or coordinates are out of range"));
  for (const int number : {-1, 3}) {
    const auto wrap = std::bit_cast<CookedTexture::Wrap>(number);
    const auto alpha = std::bit_cast<CookedMaterial::Alpha>(number);
    EXPECT_THAT(
        refusal_with([&](CookedModel& model) { model.materials[0].colour_map.wrap_s = wrap; }),
        HasSubstr("wrap or coordinates are out of range"));
    EXPECT_THAT(
        refusal_with([&](CookedModel& model) { model.materials[0].colour_map.wrap_t = wrap; }),
        HasSubstr("wrap or coordinates are out of range"));
    EXPECT_THAT(refusal_with([&](CookedModel& model) { model.materials[0].alpha = alpha; }),
                HasSubstr("its alpha mode is out of range"));
  }
}

}  // namespace
}  // namespace crumple::testing
