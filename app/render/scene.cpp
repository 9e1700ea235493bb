#include "render/scene.h"

#include "crumple/content.h"

namespace crumple::app {
namespace {

void add_model(const GpuModel& model, const glm::mat4& to_world, std::vector<Draw>& draws,
               int layer = -1) {
  for (std::size_t mesh = 0; mesh < model.mesh_count(); ++mesh) {
    draws.push_back({.model = &model,
                     .mesh = mesh,
                     .to_world = to_world,
                     .ground_layer = layer < 0 ? layer : layer + static_cast<int>(mesh)});
  }
}

authoring::Model obstacle_model(const Obstacle& obstacle) {
  switch (obstacle.shape) {
    case Obstacle::Shape::pole: return content::pole_model(obstacle.size.x, obstacle.size.y);
    case Obstacle::Shape::ramp: return content::ramp_model(obstacle.size);
    case Obstacle::Shape::rail: return content::rail_model(obstacle.size);
    case Obstacle::Shape::box: break;
  }
  return content::wall_model(obstacle.size);
}

/// Whether a material is paint on metal, and not bare plastic, chrome or a lamp.
bool is_painted(const authoring::Material& material) {
  if (material.emission != Vec3(0.0F)) return false;
  const float brightest = std::max({material.colour.r, material.colour.g, material.colour.b});
  return material.clearcoat > 0.0F || material.colour_map.texture >= 0 || brightest > 0.04F;
}

bool is_lost(const Body& body, std::size_t part) {
  const std::optional<std::size_t> parent = body.definition().description().parts[part].parent;
  return body.part(part) == PartState::off || (parent && body.part(*parent) == PartState::off);
}

}  // namespace

Scene::Scene(Stage& stage) : stage_(&stage), ground_(content::ground_model()) {
  const Scenario& scenario = stage.scenario();
  for (const GroundPatch& patch : scenario.ground) {
    patches_.emplace_back(content::patch_model(patch.surface, patch.size.x, patch.size.y));
  }
  for (const ScenarioObstacle& placed : scenario.obstacles)
    obstacles_.emplace_back(obstacle_model(placed.obstacle));
  for (const MachinePlace& place : scenario.machines) {
    const bool is_crusher = place.kind == MachinePlace::Kind::crusher;
    machines_.push_back({GpuModel(is_crusher ? content::crusher_model(place.size)
                                             : content::car_wash_model(place.size)),
                         GpuModel(is_crusher ? content::crusher_plate_model(place.size)
                                             : content::brush_model(0.75F * place.size.y))});
  }
}

void Scene::update_atlas() {
  World& world = stage_->lab().world();
  atlas_ = &world.update_atlas();
  if (!atlas_texture_ || atlas_settings_ != world.settings().atlas) {
    atlas_settings_ = world.settings().atlas;
    atlas_texture_ = std::make_unique<opengl::AtlasTexture>(*atlas_);
  }
  atlas_texture_->upload(*atlas_);
}

void Scene::add_ground(Vec3 around, std::vector<Draw>& draws) const {
  const Vec3 corner = glm::round(around / content::ground_repeat) * content::ground_repeat;
  add_model(ground_, matrix_of({{corner.x, 0, corner.z}}), draws, 0);
  for (std::size_t index = 0; index < patches_.size(); ++index) {
    add_model(patches_[index], matrix_of(stage_->scenario().ground[index].pose), draws,
              static_cast<int>(index) + 2);
  }
}

void Scene::add_scenery(std::vector<Draw>& draws) const {
  const Lab& lab = stage_->lab();
  for (std::size_t index = 0; index < obstacles_.size(); ++index) {
    add_model(obstacles_[index], matrix_of(lab.state(lab.obstacles()[index].rigid_body).pose),
              draws);
  }
  for (std::size_t index = 0; index < machines_.size(); ++index) {
    const Machine& machine = stage_->machines()[index];
    const glm::mat4 floor = matrix_of(machine.place().pose);
    const Vec3 room = machine.place().size;
    add_model(machines_[index].frame, floor, draws);
    if (machine.place().kind == MachinePlace::Kind::crusher) {
      add_model(machines_[index].moving, floor * matrix_of({{0, machine.plate_height(), 0}}),
                draws);
      continue;
    }
    for (const float side : {-1.0F, 1.0F}) {
      const Pose brush{{side * (0.5F * room.x - 0.4F), 0.2F + 0.375F * room.y, 0},
                       rotation_from(side * machine.brush_angle())};
      add_model(machines_[index].moving, floor * matrix_of(brush), draws);
    }
  }
}

const GpuModel& Scene::prepare(const authoring::Vehicle& vehicle, std::size_t coarseness) {
  if (const auto found = vehicles_.find({&vehicle, coarseness}); found != vehicles_.end())
    return found->second;
  // The error as a share of the car's length, and the longest edge in cells.
  constexpr std::array<std::pair<float, float>, 4> levels{
      {{0, 0}, {0.0007F, 0.9F}, {0.003F, 2.0F}, {0.009F, 4.0F}}};
  const auto [error, cells] = levels.at(coarseness);
  GpuModel model =
      coarseness == 0
          ? GpuModel(vehicle.model)
          : prepare(vehicle, 0)
                .with_meshes(authoring::simplified_meshes(vehicle, error * vehicle.size.z, cells));
  return vehicles_.emplace(std::pair(&vehicle, coarseness), std::move(model)).first->second;
}

const std::vector<Draw>& Scene::looks_of(const authoring::Vehicle& vehicle) {
  std::vector<Draw>& looks = looks_[&vehicle];
  for (std::size_t mesh = looks.size(); mesh < vehicle.roles.size(); ++mesh) {
    const authoring::MeshRole& role = vehicle.roles[mesh];
    const bool is_wheel = role.role == authoring::Role::wheel;
    Draw& look = looks.emplace_back(Draw{.mesh = mesh});
    look.wrinkles = role.role != authoring::Role::glass;
    look.is_painted =
        look.wrinkles && is_painted(vehicle.model.materials[vehicle.model.meshes[mesh].material]);
    // A wheel turns, so all of it is as dirty as the body is at its hub.
    if (is_wheel) look.coat_point = vehicle.wheels[role.index].centre;
    look.slot.contents = static_cast<float>((vehicle.deforms(mesh) ? SlotConstants::dented : 0) |
                                            (is_wheel || role.is_inside ? 0 : SlotConstants::worn) |
                                            (role.is_inside ? 0 : SlotConstants::dirty));
  }
  return looks;
}

void Scene::add_car(const Car& car, const Pose& pose, std::size_t coarseness,
                    std::vector<Draw>& draws, std::optional<SlotConstants> slot) {
  const authoring::Vehicle& vehicle = *car.vehicle;
  const GpuModel& model = prepare(vehicle, coarseness);
  const glm::mat4 to_world = matrix_of(pose);
  const std::vector<Pose> wheels = stage_->lab().wheel_poses(car);
  const Lab& lab = stage_->lab();
  const std::vector<Pose> swung = lab.part_poses(car);
  for (const Draw& look : looks_of(vehicle)) {
    const authoring::MeshRole& role = vehicle.roles[look.mesh];
    if (role.level_of_detail != 0 || model.is_empty(look.mesh) ||
        (role.is_inside && coarseness == 3))
      continue;
    const PaneDamage glass =
        role.role == authoring::Role::glass ? lab.body(car).pane(role.index) : PaneDamage{};
    if (glass.state == GlassState::broken) continue;
    const std::optional<PartStatus> part =
        role.part ? lab.world().part(car.id, *role.part) : std::nullopt;
    Draw& draw = draws.emplace_back(look);
    draw.model = &model;
    draw.to_world =
        role.role == authoring::Role::wheel ? to_world * matrix_of(wheels[role.index]) : to_world;
    // A part that has come off stays where it is, wherever its car is drawn.
    if (part && role.part)
      draw.to_world = is_lost(lab.body(car), *role.part) ? matrix_of(part->pose)
                                                         : to_world * matrix_of(swung[*role.part]);
    if (glass.state == GlassState::cracked) draw.crack = glass.origin;
    draw.slot = slot.value_or(atlas_->constants(part ? part->atlas_key : car.id.value))
                    .without(~static_cast<int>(look.slot.contents));
    draw.casts_shadow = !role.is_inside || coarseness == 0;
    if (model.material(look.mesh).name.find("aint") != std::string::npos) draw.colour = car.colour;
  }
}

}  // namespace crumple::app
