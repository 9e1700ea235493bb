#include "crush/islands.h"

#include <cassert>

#include "crush/impact_face.h"

namespace crumple {
namespace {

/// m/s by which a trapped body may still be pushed to and fro, and the most rounds to get there.
constexpr float held_speed = 0.02F;
constexpr float most_rounds = 200.0F;
constexpr float most_sub_steps = 4096.0F;

}  // namespace

void IslandSolver::connect(std::span<const Link> links) {
  nodes_.clear();
  ends_.clear();
  for (const Link& link : links) nodes_.push_back({link});
  for (Node& node : nodes_) {
    assert(node.bodies[0]->id != node.bodies[1]->id);
    for (std::size_t side = 0; side < 2; ++side) ends_.push_back({node.bodies[side], &node, side});
  }
  std::ranges::sort(ends_, {}, [](const End& end) { return std::pair(end.body->id, end.node); });
  for (const End& end : ends_) {
    end.node->neighbours[end.side] = std::ranges::equal_range(
        ends_, end.body->id, {}, [](const End& each) { return each.body->id; });
  }
}

/// A body that stands still passes no force on, so it joins no crashes together.
void IslandSolver::join_island(Node& node) {
  if (std::exchange(node.is_in_island, true)) return;
  island_.push_back(&node);
  for (std::size_t side = 0; side < 2; ++side) {
    SolverBody* body = node.bodies[side];
    if (std::ranges::count(island_bodies_, body) != 0) continue;
    island_bodies_.push_back(body);
    if (is_at_a_standstill(body->state)) continue;
    for (const End& next : node.neighbours[side]) join_island(*next.node);
  }
}

void IslandSolver::push(const Physics& physics, Node& node, double offset, float seconds) {
  CrushSolver& solver = *node.solver;
  // A body that folds on two sides has only one thickness to lose.
  for (std::size_t side = 0; side < solver.side_count() && !solver.is_finished(); ++side) {
    for (const End& end : node.neighbours[side]) {
      const CrushSolver& other = *end.node->solver;
      if (end.side < other.side_count() && !other.is_finished() &&
          glm::dot(solver.side(side).axes[2], other.side(end.side).axes[2]) < opposing_cosine)
        solver.oppose(side, other.depth(end.side));
    }
  }
  const bool had_touched = solver.has_touched();
  const CrushSolver::Push done = solver.push(physics, *node.bodies[0], *node.bodies[1], seconds);
  if (solver.is_finished() || !solver.has_touched()) return;
  const std::array depths{solver.depth(0), solver.side_count() == 2 ? solver.depth(1) : 0.0F};
  samples_.push_back({static_cast<std::size_t>(&node - nodes_.data()), offset, seconds, done,
                      depths, !had_touched});
}

float IslandSolver::trapped_mass_ratio() const {
  float ratio = 1.0F;
  for (const Node* node : island_) {
    for (std::size_t light = 0; light < 2; ++light) {
      const float heavy = node->bodies[1 - light]->state.inverse_mass;
      if (heavy > 0.0F && node->neighbours[light].size() > 1)
        ratio = std::max(ratio, node->bodies[light]->state.inverse_mass / heavy);
    }
  }
  return ratio;
}

/// A light body passes a wall's push on to a heavy one only a little at a time.
void IslandSolver::hold(int rounds, float seconds) {
  bool is_moving = true;
  for (int round = 0; round < rounds && is_moving; ++round) {
    is_moving = false;
    for (const Node* node : island_) {
      const auto [first, second] = node->bodies;
      const float inverse_mass = std::max(first->state.inverse_mass, second->state.inverse_mass);
      is_moving =
          node->solver->hold(*first, *second, seconds) * inverse_mass > held_speed || is_moving;
    }
  }
}

/// All bodies move in the sub-steps that the stiffest crash needs. Each crash pushes as seldom as
/// it may.
void IslandSolver::step_island(const Physics& physics, float seconds) {
  float shortest = seconds;
  for (Node* node : island_) {
    node->longest_step = node->solver->longest_step(*node->bodies[0], *node->bodies[1]);
    shortest = std::min(shortest, node->longest_step);
  }
  const int count = static_cast<int>(std::min(std::ceil(seconds / shortest), most_sub_steps));
  const float sub_step = seconds / static_cast<float>(count);
  const float ratio = trapped_mass_ratio();
  const int rounds = ratio > 2.0F ? static_cast<int>(std::min(4.0F * ratio, most_rounds)) : 0;
  for (int done = 0; done < count; ++done) {
    for (Node* node : island_) {
      const int stride =
          static_cast<int>(std::clamp(node->longest_step / sub_step, 1.0F, most_sub_steps));
      if (done % stride != 0) continue;
      push(physics, *node, done * static_cast<double>(sub_step),
           sub_step * static_cast<float>(std::min(stride, count - done)));
    }
    hold(rounds, sub_step);
    for (SolverBody* body : island_bodies_) body->advance(sub_step);
  }
}

std::span<const IslandSolver::Sample> IslandSolver::step(const Physics& physics,
                                                         std::span<const Link> links,
                                                         float seconds) {
  assert(seconds > 0.0F);
  samples_.clear();
  connect(links);
  for (Node& node : nodes_) {
    if (node.is_in_island) continue;
    island_.clear();
    island_bodies_.clear();
    join_island(node);
    step_island(physics, seconds);
  }
  return samples_;
}

}  // namespace crumple
