#pragma once
/// Saving and loading a lab, whose cars are matched by name.

#include "scenario/save_label.h"
#include "scenario/scenario.h"

namespace crumple::app {

/// A world's save, made ready for one lab.
struct PlannedLoad {
  Bytes saved;                      ///< With the lab's own stable ids.
  std::vector<std::string> losses;  ///< A line for each thing that may not come back as it was.
};

/// It changes nothing, and fails where the load would.
Result<PlannedLoad> plan_load(const Lab& lab, ByteSpan saved, const SaveSummary& summary,
                              const SaveLabel& label);

Result<void> perform_save(const Lab& lab, std::size_t target, const Save& order);
/// Warns of what is lost. If `scenario` also saves over the file, the original is then kept.
Result<void> perform_load(Lab& lab, std::size_t target, const Load& order,
                          const Scenario& scenario);

/// Warns of each loss, keeps the original beside `file`, and says where. With no loss it does
/// nothing.
Result<void> keep_if_lossy(const std::filesystem::path& file, ByteSpan saved,
                           std::span<const std::string> losses);

}  // namespace crumple::app
