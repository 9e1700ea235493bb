#pragma once

#include "base/packing.h"
#include "contact/episode.h"
#include "contact/slide.h"
#include "crumple/collision_blocks.h"
#include "crumple/world.h"
#include "vehicle/loose_part.h"
#include "vehicle/part_rest.h"
#include "vehicle/wheel_source.h"
#include "vehicle/wheel_tracker.h"

namespace crumple {

/// A collision that may still dent a body further.
struct OpenDent {
  Episode episode;
  DentEvent event;
  /// Its latest version. Nothing until the collision is hard enough to dent.
  std::optional<Command> command{};
  bool reported = false;
  /// It fell outside the lattice, or other dents of its step had pressed the metal as deep already.
  bool is_void = false;
  std::uint16_t done_by_others = 0;  ///< The depth, in length units, that they had pressed it.
};

/// Something that is sliding over a body's paint.
struct OpenScrape {
  Slide latest;
  Scrape gathered{};        ///< Since its last command.
  bool is_sliding = false;  ///< In the step that is being judged.
};

/// One body of a world.
struct Member {
  Member(BodyId handle, const BodyEntry& settings, Body damage, Memory memory)
      : id(handle),
        rigid_body(settings.rigid_body),
        user_data(settings.user_data),
        mass(settings.mass),
        body(std::move(damage)),
        open_dents(memory),
        open_scrapes(memory),
        readings(memory),
        wheel_source(memory),
        wheels(memory),
        loose(memory),
        panes(memory),
        rests(memory) {}

  Party party(BodyKind kind) const { return {id, rigid_body, kind, user_data}; }

  void note_decided(const Action& action) {
    const auto* dent = std::get_if<DentAction>(&action);
    if (dent == nullptr && !std::holds_alternative<CrushAction>(action)) return;
    unjudged_blow =
        std::max(unjudged_blow.value_or(0.0F), dent == nullptr ? 0.0F : unpack_speed(dent->speed));
  }
  /// Grows whenever its collision may have to change.
  std::uint64_t shape_revision() const { return body.revision() + body.fittings_revision(); }

  BodyId id;
  RigidBodyId rigid_body;
  std::uint64_t user_data;
  float mass;
  Body body;
  std::pmr::vector<OpenDent> open_dents;
  std::pmr::vector<OpenScrape> open_scrapes;

  /// `shape_revision`, when sensors and wheels last caught up.
  std::uint64_t followed_revision = 0;
  std::pmr::vector<float> readings;       ///< Of its sensors then. Empty until the first dent.
  std::optional<CollisionBlocks> blocks;  ///< From the first dent, if its collision deforms.
  std::uint64_t handed_revision = 0;      ///< Of `blocks`, when the engine last got them.
  bool refused_by_atlas = false;

  WheelSource wheel_source;
  WheelTracker wheels;
  std::size_t reserved_wheels = 0;
  float dirt_waited = 0.0F;  ///< s since its dirt grid last caught up.

  std::pmr::vector<LoosePart> loose;
  std::pmr::vector<GlassState> panes;  ///< As the game has been told. Empty until one changes.
  std::uint64_t shown_fittings = 0;    ///< `fittings_revision`, when these two last caught up.
  /// m/s of the hardest dent that this world has decided since parts and glass were last judged.
  std::optional<float> unjudged_blow;
  LoosePart::Course last_course;     ///< After the last step, while it has loose parts.
  std::pmr::vector<PartRest> rests;  ///< Of its fallen parts, as the authority has decided.

  /// Its claim on the hulls of the step in hand.
  struct Turn {
    float urgency = 0.0F;
    int hulls = 0;
    int waited = 0;  ///< Steps, this one included.
  } turn;

  bool is_remote = false;   ///< Another peer owns it.
  bool is_retuned = false;  ///< Its definition is not the one that it was added with.
  std::optional<TrueMotion> true_motion;

  RigidBodyState stepped_from;   ///< As the engine's step began.
  Vec3 acceleration{0.0F};       ///< m/s² in the step before, unless that had a blow.
  bool is_folding = false;       ///< It is absorbing a crash, under `CrushModel::force`.
  bool is_step_retaken = false;  ///< The engine caught it on a seam in the last step.
  bool is_missing = false;       ///< The engine had no state for it then.
};

}  // namespace crumple
