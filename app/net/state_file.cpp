#include "net/state_file.h"

#include "crumple/saves.h"
#include "json.h"
#include "net/puppet.h"
#include "scenario/save_files.h"

namespace crumple::app {
namespace {

constexpr int state_format = 1;
constexpr double furthest_place = 1e7;  ///< m.

Json places_of(const Lab& lab) {
  Json cars = Json::object();
  for (std::size_t car = 0; car < lab.cars().size(); ++car) {
    const Motion at = motion_of(lab, car, {});
    cars[lab.cars()[car].name] = {
        {"centre", {at.centre.x, at.centre.y, at.centre.z}},
        {"rotation", {at.rotation.x, at.rotation.y, at.rotation.z, at.rotation.w}}};
  }
  return {{"format", state_format}, {"cars", std::move(cars)}};
}

Result<std::vector<Motion>> places_in(const Bytes& text, const Lab& lab) {
  std::vector<Motion> places;
  // A scenario's save has none, and the cars then start where the level has them.
  if (text.empty()) return places;
  try {
    const Json record = Json::parse(text);
    if (record.at("format").get<int>() > state_format)
      return Error{"its cars' places are from a newer Crumple"};
    const Json& cars = record.at("cars");
    for (std::size_t car = 0; car < lab.cars().size(); ++car) {
      const std::string& name = lab.cars()[car].name;
      if (!cars.contains(name)) continue;
      const auto centre = cars.at(name).at("centre").get<std::array<double, 3>>();
      const auto turn = cars.at(name).at("rotation").get<std::array<float, 4>>();
      const Motion place{.car = car,
                         .centre = {centre[0], centre[1], centre[2]},
                         .rotation = glm::normalize(Quat(turn[3], turn[0], turn[1], turn[2]))};
      if (!(glm::length(place.centre) < furthest_place && glm::length(place.rotation) > 0.5F))
        return Error{name + " is at no possible place"};
      places.push_back(place);
    }
  } catch (const Json::exception&) {
    return Error{"it is another game's save: its own bytes are not the places of cars"};
  }
  return places;
}

}  // namespace

Result<void> write_state(const Stage& stage, const std::filesystem::path& file) {
  const std::string places = json_text(places_of(stage.lab()));
  const Result<Bytes> saved = stage.lab().world().save(Bytes(places.begin(), places.end()));
  return saved ? write_save_file(file, saved.value()) : saved.error();
}

Result<void> read_state(Stage& stage, const std::filesystem::path& file) {
  const auto refusal = [&](const Error& why) { return Error{file.string() + ": " + why.message}; };
  Lab& lab = stage.lab();
  const Result<Bytes> saved = read_save_file(file);
  if (!saved) return saved.error();
  const Result<SaveSummary> summary = inspect_save(saved.value());
  if (!summary) return refusal(summary.error());
  const Result<std::vector<Motion>> places = places_in(summary->own_bytes, lab);
  if (!places) return refusal(places.error());
  if (const Result<Bytes> loaded = lab.world().load(saved.value()); !loaded)
    return refusal(loaded.error());
  for (const Motion& place : places.value()) put_in_motion(lab, lab.cars()[place.car], place);
  return {};
}

}  // namespace crumple::app
