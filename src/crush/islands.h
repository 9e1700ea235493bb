#pragma once

#include "crush/solver.h"

namespace crumple {

/// Moves the bodies of many crashes through one step. Crashes that share a moving body are an
/// island, and each island takes its own sub-steps. It reads the engine only by rays, and writes
/// only to the solvers and bodies that it is given.
class IslandSolver {
 public:
  /// One crash.
  struct Link {
    CrushSolver* solver = nullptr;
    std::array<SolverBody*, 2> bodies{};
  };
  /// One sub-step of a crash in which metal has begun to fold.
  struct Sample {
    std::size_t link = 0;
    double offset = 0.0;   ///< s from the start of the step to that of the sub-step.
    float seconds = 0.0F;  ///< Of the sub-step.
    CrushSolver::Push push{};
    std::array<float, 2> depths{};  ///< m, of each side that folds.
    bool is_first = false;          ///< The bodies first touched in this sub-step.
  };

  explicit IslandSolver(Memory memory)
      : ends_(memory), nodes_(memory), island_(memory), island_bodies_(memory), samples_(memory) {}

  /// The samples of each link are in order of time. They are valid until the next call.
  std::span<const Sample> step(const Physics& physics, std::span<const Link> links, float seconds);

 private:
  struct Node;
  /// One of a crash's two bodies.
  struct End {
    const SolverBody* body;
    Node* node;
    std::size_t side;
  };
  struct Node : Link {
    std::array<std::span<const End>, 2> neighbours{};  ///< All crashes of each body, with this one.
    float longest_step = 0.0F;
    bool is_in_island = false;
  };

  void connect(std::span<const Link> links);
  void join_island(Node& node);
  void step_island(const Physics& physics, float seconds);
  void push(const Physics& physics, Node& node, double offset, float seconds);
  /// The most that one of a crash's bodies outweighs the other, where a second crash traps the
  /// lighter body.
  float trapped_mass_ratio() const;
  void hold(int rounds, float seconds);

  std::pmr::vector<End> ends_;  ///< Grouped by body.
  std::pmr::vector<Node> nodes_;
  std::pmr::vector<Node*> island_;
  std::pmr::vector<SolverBody*> island_bodies_;
  std::pmr::vector<Sample> samples_;
};

}  // namespace crumple
