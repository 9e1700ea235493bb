#include "scenario/save_label.h"

#include "crumple/authoring/typed_text.h"
#include "json.h"

namespace crumple::app {
namespace {

constexpr int label_format = 1;

Json entry_of(const LabelledCar& car) {
  Json entry{{"id", car.stable_id}};
  if (car.model) {
    entry["model"] = {{"name", car.model->name},
                      {"triangles", car.model->triangles},
                      {"size", list_of(car.model->size)}};
  }
  if (car.place) {
    const auto& [centre, turn] = *car.place;
    entry["centre"] = {centre.x, centre.y, centre.z};
    entry["rotation"] = {turn.x, turn.y, turn.z, turn.w};
  }
  return entry;
}

WorldPoint three_numbers(const Json& list) {
  const auto [x, y, z] = list.get<std::array<double, 3>>();
  return {x, y, z};
}

LabelledCar labelled_car(const std::string& name, const Json& entry) {
  LabelledCar car{name, entry.value("id", std::uint64_t{0})};
  if (entry.contains("model")) {
    const Json& model = entry.at("model");
    car.model = {model.at("name").get<std::string>(), model.at("triangles").get<std::size_t>(),
                 Vec3(three_numbers(model.at("size")))};
  }
  if (entry.contains("centre")) {
    const auto [x, y, z, w] = entry.at("rotation").get<std::array<float, 4>>();
    car.place = {three_numbers(entry.at("centre")), glm::normalize(Quat(w, x, y, z))};
  }
  return car;
}

/// The first release wrote no ids, but it listed every car, in the order of their ids.
void settle_ids(std::vector<LabelledCar>& cars, std::span<const SavedBody> bodies) {
  const bool lists_all = cars.size() == bodies.size();
  const auto has_body = [&](const LabelledCar& car) {
    return std::ranges::count(bodies, car.stable_id, &SavedBody::stable_id) != 0 &&
           std::ranges::count(cars, car.stable_id, &LabelledCar::stable_id) == 1;
  };
  if (lists_all && std::ranges::all_of(cars, has_body)) return;
  for (std::size_t index = 0; index < cars.size(); ++index)
    cars[index].stable_id = lists_all ? bodies[index].stable_id : 0;
}

}  // namespace

const LabelledCar* SaveLabel::car(std::string_view name) const {
  const auto found = std::ranges::find_if(
      cars, [&](const LabelledCar& each) { return authoring::same_name(each.name, name); });
  return found == cars.end() ? nullptr : &*found;
}

ModelFingerprint model_fingerprint(const authoring::Vehicle& vehicle) {
  return {vehicle.settings.model.filename().string(), vehicle.source_triangles, vehicle.size};
}

SaveLabel label_of(const Lab& lab) {
  SaveLabel label;
  for (const Car& car : lab.cars())
    label.cars.push_back({car.name, lab.body(car).stable_id(), model_fingerprint(*car.vehicle)});
  return label;
}

Bytes write_label(const SaveLabel& label) {
  Json record{{"format", label_format}};
  if (const std::optional<LevelFingerprint>& level = label.level)
    record["level"] = {{"name", level->name}, {"layout", level->layout}, {"things", level->things}};
  record["cars"] = Json::object();
  for (const LabelledCar& car : label.cars) record["cars"][car.name] = entry_of(car);
  const std::string text = json_text(record);
  return {text.begin(), text.end()};
}

Result<SaveLabel> read_label(const SaveSummary& save) {
  SaveLabel label;
  if (save.own_bytes.empty()) return label;
  try {
    const Json record = Json::parse(save.own_bytes);
    if (record.at("format").get<int>() > label_format)
      return Error{"its list of cars is from a newer Crumple"};
    if (record.contains("level")) {
      const Json& level = record.at("level");
      label.level = {level.at("name").get<std::string>(), level.at("layout").get<std::string>(),
                     level.value("things", std::vector<LevelFingerprint::Thing>())};
    }
    for (const auto& [name, entry] : record.at("cars").get_ref<const Json::object_t&>())
      label.cars.push_back(labelled_car(name, entry));
    settle_ids(label.cars, save.saved_bodies);
  } catch (const Json::exception&) {
    return Error{"it is another game's save: its own bytes are not a list of cars"};
  }
  return label;
}

}  // namespace crumple::app
