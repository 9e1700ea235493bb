#pragma once

#include "contact/slide.h"
#include "step/damage_log.h"

namespace crumple {

/// Something that is sliding over a body's paint.
struct OpenScrape {
  Slide latest;
  Scrape gathered{};        ///< Since its last command.
  bool is_sliding = false;  ///< In the step that is being judged.
};

/// Turns sliding contacts into scrape commands.
class Scrapes final : public SystemOf<std::pmr::vector<OpenScrape>> {
 public:
  Scrapes(const WorldView& world, DamageLog& log) : SystemOf(world), log_(log) {}

  void decide();
  void inflict(const WorldBody& body, const Scrape& scrape);
  /// What was slid before a full repair must not be painted on after it.
  void forget(const WorldBody& body) { of(body).clear(); }

  void after_reset(const WorldBody& body, const Reset& reset) override {
    if (!reset.keeps_damage()) forget(body);
  }
  const char* fault_of(const WorldBody& body) const override;

 private:
  void find_slides();
  void commit_gathered(const WorldBody& body, OpenScrape& open);

  DamageLog& log_;
  std::pmr::vector<Slide> slides_{world_.memory()};
};

}  // namespace crumple
