#include "net/state_file.h"

#include "net/puppet.h"
#include "scenario/save_files.h"

namespace crumple::app {

Result<void> write_state(const Stage& stage, const std::filesystem::path& file) {
  const Lab& lab = stage.lab();
  Note places;
  for (std::size_t car = 0; car < lab.cars().size(); ++car)
    places.motions.push_back(motion_of(lab, car, {}));
  const Result<Bytes> saved = lab.world().save(bytes_of(places));
  return saved ? write_save_file(file, saved.value()) : saved.error();
}

Result<void> read_state(Stage& stage, const std::filesystem::path& file) {
  Lab& lab = stage.lab();
  const Result<Bytes> saved = read_save_file(file);
  if (!saved) return saved.error();
  const Result<Bytes> own = lab.world().load(saved.value());
  if (!own) return Error{file.string() + ": " + own.error().message};
  // A scenario's save has no places, and the cars then start where the level has them.
  const Note places = note_in(own.value()).value_or(Note{});
  for (const Motion& place : places.motions) {
    if (place.car < lab.cars().size())
      put_in_motion(lab, lab.cars()[place.car],
                    {.centre = place.centre, .rotation = place.rotation});
  }
  return {};
}

}  // namespace crumple::app
