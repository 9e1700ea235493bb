#pragma once
/// What the rest of the core needs to know about each kind of action, stated once for each kind.
/// Ask the functions at the end of this file, and do not test for a kind: they visit every kind, so
/// a new one does not compile until it has stated all of its traits.

#include <algorithm>
#include <tuple>

#include "base/packing.h"
#include "crumple/commands.h"

namespace crumple {

/// What an action changes, which decides how it is ordered, judged and replicated.
enum class ActionEffect {
  dent,    ///< A blow at one place. It fires a dent event, and peers check its depth and its cause.
  crush,   ///< A blow to the whole body, with no speed and no event.
  repair,  ///< Undoes damage. It may bring back lost parts, and so drop their dirt.
  part,    ///< Frees, latches or tears off a hinged part.
  finish,  ///< Changes neither the metal nor the collision: paint and glass, for example.
};

/// Which clients may report an action to the authority.
enum class ActionSender {
  none,
  owner,
  owner_if_may_repair,  ///< The owner, while `network.owners_may_repair` is on.
  owner_or_hitter,      ///< Also the owner of the body that caused it.
};

/// Each kind states:
/// - `effect` and `sender`;
/// - `speed`: the field that `profile.max_reported_speed` limits, or `nullptr`;
/// - `fields`: all of its fields, in the order of `crumple_command::numbers`. Games store those
///   numbers, so add only at the end.
template <typename Kind>
struct ActionTraits;

template <>
struct ActionTraits<DentAction> {
  static constexpr auto effect = ActionEffect::dent;
  static constexpr auto sender = ActionSender::owner_or_hitter;
  static constexpr auto speed = &DentAction::speed;
  static auto fields(DentAction& dent) {
    return std::tie(dent.anchor, dent.direction, dent.speed, dent.depth, dent.is_press,
                    dent.face.tangent, dent.face.distances, dent.face.slopes, dent.slide,
                    dent.seed);
  }
};

template <>
struct ActionTraits<CrushAction> {
  static constexpr auto effect = ActionEffect::crush;
  static constexpr auto sender = ActionSender::none;
  static constexpr auto speed = nullptr;
  static auto fields(CrushAction& crush) { return std::tie(crush.point, crush.direction); }
};

template <>
struct ActionTraits<RepairAction> {
  static constexpr auto effect = ActionEffect::repair;
  static constexpr auto sender = ActionSender::owner_if_may_repair;
  static constexpr auto speed = nullptr;
  static auto fields(RepairAction& mend) { return std::tie(mend.share, mend.centre, mend.radius); }
};

template <>
struct ActionTraits<ScrapeAction> {
  static constexpr auto effect = ActionEffect::finish;
  static constexpr auto sender = ActionSender::owner;
  static constexpr auto speed = &ScrapeAction::speed;
  static auto fields(ScrapeAction& scrape) {
    return std::tie(scrape.centre, scrape.reach, scrape.travel, scrape.direction, scrape.speed,
                    scrape.distance);
  }
};

template <>
struct ActionTraits<PartAction> {
  static constexpr auto effect = ActionEffect::part;
  static constexpr auto sender = ActionSender::owner;
  static constexpr auto speed = nullptr;
  static auto fields(PartAction& part) { return std::tie(part.part, part.state); }
};

template <>
struct ActionTraits<GlassAction> {
  static constexpr auto effect = ActionEffect::finish;
  static constexpr auto sender = ActionSender::owner;
  static constexpr auto speed = nullptr;
  static auto fields(GlassAction& glass) { return std::tie(glass.pane, glass.state, glass.origin); }
};

inline ActionEffect effect_of(const Action& action) {
  return std::visit([]<typename Kind>(const Kind&) { return ActionTraits<Kind>::effect; }, action);
}

/// Whether actions with this effect move the lattice's nodes, and so need a `Denter::move`.
constexpr bool moves_metal(ActionEffect effect) {
  switch (effect) {
    case ActionEffect::dent:
    case ActionEffect::crush:
    case ActionEffect::repair: return true;
    case ActionEffect::part:
    case ActionEffect::finish: break;
  }
  return false;
}

inline ActionSender sender_of(const Action& action) {
  return std::visit([]<typename Kind>(const Kind&) { return ActionTraits<Kind>::sender; }, action);
}

/// A dent or a crush. Only a blow's episode may have several versions, and parts and glass are
/// judged after one.
inline bool is_blow(const Action& action) {
  return effect_of(action) == ActionEffect::dent || effect_of(action) == ActionEffect::crush;
}

/// The action as a `Fields`, if its effect is `Effect`; otherwise null. A kind that states that
/// effect must be a `Fields` or derive from it.
template <ActionEffect Effect, typename Fields, typename AnyAction>
Fields* with_effect(AnyAction& action) {
  return std::visit(
      []<typename Kind>(Kind& kind) -> Fields* {
        if constexpr (ActionTraits<std::remove_const_t<Kind>>::effect == Effect) return &kind;
        return nullptr;
      },
      action);
}

inline DentAction* dent_in(Action& action) {
  return with_effect<ActionEffect::dent, DentAction>(action);
}
inline const DentAction* dent_in(const Action& action) {
  return with_effect<ActionEffect::dent, const DentAction>(action);
}
inline const RepairAction* repair_in(const Action& action) {
  return with_effect<ActionEffect::repair, const RepairAction>(action);
}

/// Whether the action restores the untouched body, and so starts an epoch.
inline bool starts_epoch(const Action& action) {
  const RepairAction* repair = repair_in(action);
  return repair != nullptr && repair->is_full();
}

/// The index of the part that the action tears off, if any.
inline std::optional<std::size_t> part_lost_by(const Action& action) {
  const PartAction* part = with_effect<ActionEffect::part, const PartAction>(action);
  if (part == nullptr || part->state != PartState::off) return std::nullopt;
  return part->part;
}

/// m/s, or 0 for a kind that has no speed.
inline float speed_of(const Action& action) {
  return std::visit(
      []<typename Kind>(const Kind& kind) {
        constexpr auto speed = ActionTraits<Kind>::speed;
        if constexpr (std::is_member_pointer_v<decltype(speed)>) return unpack_speed(kind.*speed);
        return 0.0F;
      },
      action);
}

/// Lowers the action's speed, if it has one, to at most `most` speed units.
inline void limit_speed(Action& action, std::uint16_t most) {
  std::visit(
      [&]<typename Kind>(Kind& kind) {
        constexpr auto speed = ActionTraits<Kind>::speed;
        if constexpr (std::is_member_pointer_v<decltype(speed)>)
          kind.*speed = std::min(kind.*speed, most);
      },
      action);
}

class Body;

/// Whether the body is already as the action, which has passed `check`, would leave it.
bool is_redundant(const Action& action, const Body& body);

}  // namespace crumple
