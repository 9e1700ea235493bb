// C's constants never change, and cross as casts. These hold C++'s enumerators to the same values.

#include <ranges>

#include "crumple/cooked.h"
#include "objects.h"

namespace crumple::c {
namespace {

/// Whether these are 0, 1, 2 and so on, up to `last`.
template <auto... Enumerators>
constexpr bool count_to(std::uint32_t last) {
  return std::ranges::equal(std::array{u32(Enumerators)...}, std::views::iota(0U, last + 1));
}

}  // namespace

static_assert(count_to<BodyKind::world, BodyKind::vehicle, BodyKind::character, BodyKind::prop,
                       BodyKind::tree, BodyKind::part, BodyKind::debris>(CRUMPLE_KIND_DEBRIS));
static_assert(u32(BodyKind::first_custom) == CRUMPLE_KIND_FIRST_CUSTOM);
static_assert(count_to<CollisionShape::Kind::hull, CollisionShape::Kind::sphere,
                       CollisionShape::Kind::capsule>(CRUMPLE_SHAPE_CAPSULE));
static_assert(count_to<CrushModel::speed, CrushModel::force>(CRUMPLE_CRUSH_MODEL_FORCE));
static_assert(count_to<LoadLoss::Kind::dents, LoadLoss::Kind::paint, LoadLoss::Kind::dirt,
                       LoadLoss::Kind::part, LoadLoss::Kind::pane>(CRUMPLE_LOSS_PANE));
static_assert(count_to<LoadLoss::Change::dropped, LoadLoss::Change::clamped,
                       LoadLoss::Change::resampled>(CRUMPLE_CHANGE_RESAMPLED));
static_assert(count_to<TreeMode::fell, TreeMode::bend>(CRUMPLE_TREE_MODE_BEND));
static_assert(count_to<PartState::latched, PartState::swinging, PartState::off>(CRUMPLE_PART_OFF));
static_assert(
    count_to<GlassState::intact, GlassState::cracked, GlassState::broken>(CRUMPLE_GLASS_BROKEN));
static_assert(count_to<DirtChannel::dust, DirtChannel::mud, DirtChannel::snow, DirtChannel::wet>(
    CRUMPLE_DIRT_WET));
static_assert(SlotConstants::dented == CRUMPLE_SLOT_DENTED &&
              SlotConstants::worn == CRUMPLE_SLOT_WORN &&
              SlotConstants::dirty == CRUMPLE_SLOT_DIRTY);
static_assert(count_to<BodySetup::Motion::absent, BodySetup::Motion::fixed,
                       BodySetup::Motion::dynamic>(CRUMPLE_MOTION_DYNAMIC));
static_assert(count_to<Response::solid, Response::ignore, Response::first_pushes,
                       Response::second_pushes>(CRUMPLE_RESPONSE_SECOND_PUSHES));
static_assert(count_to<NetworkRole::authority, NetworkRole::dedicated_server, NetworkRole::client>(
    CRUMPLE_ROLE_CLIENT));
static_assert(count_to<StepKind::fresh, StepKind::resimulation>(CRUMPLE_STEP_RESIMULATION));
static_assert(count_to<PartEvent::Kind::changed, PartEvent::Kind::slammed_shut,
                       PartEvent::Kind::slammed_open>(CRUMPLE_PART_EVENT_SLAMMED_OPEN));
static_assert(count_to<SceneryEvent::Kind::prop_cracked, SceneryEvent::Kind::prop_broken,
                       SceneryEvent::Kind::prop_respawned, SceneryEvent::Kind::prop_rolled_back,
                       SceneryEvent::Kind::tree_hit, SceneryEvent::Kind::tree_yielded,
                       SceneryEvent::Kind::tree_landed, SceneryEvent::Kind::tree_settled,
                       SceneryEvent::Kind::tree_respawned, SceneryEvent::Kind::tree_rolled_back>(
    CRUMPLE_SCENERY_EVENT_TREE_ROLLED_BACK));
static_assert(count_to<ImpactSource::Family::rigid_body, ImpactSource::Family::part,
                       ImpactSource::Family::pane, ImpactSource::Family::scenery,
                       ImpactSource::Family::debris>(CRUMPLE_SOURCE_DEBRIS));
static_assert(u32(ImpactSource::Family::first_custom) == CRUMPLE_SOURCE_FIRST_CUSTOM);
static_assert(count_to<RollingEvent::Kind::sound, RollingEvent::Kind::effect>(CRUMPLE_CUE_EFFECT));
static_assert(count_to<ScrapeEvent::Kind::sound, ScrapeEvent::Kind::effect>(CRUMPLE_CUE_EFFECT));
static_assert(count_to<RollingEvent::Phase::start, RollingEvent::Phase::update,
                       RollingEvent::Phase::stop>(CRUMPLE_LOOP_STOP));
static_assert(count_to<ScrapeEvent::Phase::start, ScrapeEvent::Phase::update,
                       ScrapeEvent::Phase::stop>(CRUMPLE_LOOP_STOP));
static_assert(count_to<SceneryState::standing, SceneryState::cracked, SceneryState::broken,
                       SceneryState::yielded, SceneryState::settled>(CRUMPLE_SCENERY_SETTLED));
static_assert(count_to<JoinState::alone, JoinState::joining, JoinState::catching_up,
                       JoinState::joined, JoinState::turned_away>(CRUMPLE_JOIN_TURNED_AWAY));
static_assert(
    count_to<NetworkEvent::Kind::joined, NetworkEvent::Kind::turned_away,
             NetworkEvent::Kind::refused, NetworkEvent::Kind::owner_changed,
             NetworkEvent::Kind::healed, NetworkEvent::Kind::shoved>(CRUMPLE_NETWORK_EVENT_SHOVED));
static_assert(count_to<CookedMesh::Role::body, CookedMesh::Role::wheel, CookedMesh::Role::part,
                       CookedMesh::Role::glass, CookedMesh::Role::piece>(CRUMPLE_MESH_PIECE));
static_assert(count_to<CookedTexture::Wrap::repeat, CookedTexture::Wrap::clamp,
                       CookedTexture::Wrap::mirror>(CRUMPLE_WRAP_MIRROR));
static_assert(count_to<CookedMaterial::Alpha::opaque, CookedMaterial::Alpha::mask,
                       CookedMaterial::Alpha::blend>(CRUMPLE_ALPHA_BLEND));

}  // namespace crumple::c
