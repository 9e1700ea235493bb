#include "crumple/collision_blocks.h"

#include <algorithm>
#include <utility>

#include "base/owned.h"
#include "body/block_builder.h"
#include "body/definition_data.h"
#include "body/inside.h"

namespace crumple {

/// The part of one collision shape that lies in a box of cells.
struct BlockPiece {
  std::size_t source = 0;
  CellBox cells;
  std::pmr::vector<Vec3> points;
  std::uint64_t key = 0;
  BlockBuilder::Fit fit;
  float drift = 0.0F;  ///< m that its nodes have moved since it was built.
};

namespace {

/// A block is left as it is until its nodes have moved by this share of the tolerance.
constexpr float ignored_drift = 0.1F;

float largest_move(const Lattice& from, const Lattice& to, const CellBox& cells) {
  float squared = 0.0F;
  from.grid().for_each_node(cells, [&](std::size_t index, glm::ivec3 /*node*/) {
    const Vec3 move(to.steps(index) - from.steps(index));
    squared = std::max(squared, glm::dot(move, move));
  });
  return std::sqrt(squared) * metres_per_step;
}

std::uint64_t loose_parts(const DefinitionData& data, const Body& body) {
  std::uint64_t bits = 0;
  for (const CollisionSource& source : data.sources) {
    if (source.part && body.part(*source.part) != PartState::latched)
      bits |= std::uint64_t{1} << *source.part;
  }
  return bits;
}

}  // namespace

struct CollisionBlocks::State {
  State(BodyDefinition shared, const CollisionSettings& given, Memory resource)
      : definition(std::move(shared)), settings(given), memory(resource) {}

  const CollisionShape& shape_of(const BlockPiece& piece) const {
    return data.sources[piece.source].shape;
  }
  bool has_room() const { return pieces.size() < static_cast<std::size_t>(settings.max_blocks); }
  bool is_stale(const BlockPiece& piece) const {
    return piece.drift > ignored_drift * settings.block_tolerance;
  }
  bool fits_badly(const BlockPiece& piece) const {
    return piece.fit.cut && piece.fit.error + piece.drift > settings.block_tolerance;
  }
  /// Starting again builds two hulls for each block, and gains little unless the fit is much worse.
  bool is_worth_starting_again(const BlockPiece& piece) const {
    return may_start_again && piece.fit.error > best_full_error + settings.block_tolerance;
  }
  float urgency_of(const BlockPiece& piece) const {
    const bool can_cut = fits_badly(piece) && (has_room() || is_worth_starting_again(piece));
    return is_stale(piece) || can_cut ? piece.fit.error + piece.drift : 0.0F;
  }

  /// One piece for each shape, as on the undented body.
  void make_whole(const Lattice& lattice) {
    pieces.clear();
    add_shapes(std::nullopt, lattice);
    may_start_again = false;
  }

  /// Adds a piece for each shape that is in use, unless it already was with the loose parts
  /// `before`.
  void add_shapes(std::optional<std::uint64_t> before, const Lattice& lattice) {
    for (std::size_t source = 0; source < data.sources.size(); ++source) {
      if (!holds(source, loose) || (before && holds(source, *before))) continue;
      const std::vector<Vec3>& points = data.sources[source].shape.points;
      const CellBox cells = cells_of(data.sources[source].skin, data.grid);
      const float drift = largest_move(Lattice(data.grid, memory), lattice, cells);
      pieces.push_back(
          {source, cells, {points.begin(), points.end(), memory}, source + 1, {}, drift});
    }
  }

  /// Whether a shape is in use. `parts` has a bit for each part that is loose.
  bool holds(std::size_t source, std::uint64_t parts) const {
    const CollisionSource& shape = data.sources[source];
    return !shape.part || ((parts >> *shape.part & 1U) != 0) == shape.is_remains;
  }

  int rebuild(BlockPiece& piece, const Lattice& lattice) {
    piece.key = next_key++;
    piece.drift = 0.0F;
    const CollisionShape& shape = shape_of(piece);
    if (shape.kind != CollisionShape::Kind::hull) {
      std::ranges::transform(shape.points, piece.points.begin(),
                             [&](Vec3 point) { return lattice.warp(point); });
      return 0;
    }
    if (!builder) builder.emplace(memory);
    piece.fit = builder->build(data.sources[piece.source].skin, lattice, piece.cells,
                               settings.block_tolerance, piece.points);
    return 1;
  }

  int cut(BlockPiece& piece, LatticePlane where, const Lattice& lattice) {
    BlockPiece upper{piece.source, piece.cells, std::pmr::vector<Vec3>(memory), 0, {}, 0.0F};
    piece.cells.high[where.axis] = where.plane;
    upper.cells.low[where.axis] = where.plane;
    const int built = rebuild(piece, lattice) + rebuild(upper, lattice);
    pieces.push_back(std::move(upper));
    std::erase_if(pieces, [](const BlockPiece& each) { return each.points.empty(); });
    return built;
  }

  void show() {
    shown_points.clear();
    shown.clear();
    for (const BlockPiece& piece : pieces) {
      shown_points.insert(shown_points.end(), piece.points.begin(), piece.points.end());
    }
    std::span<const Vec3> rest = shown_points;
    for (const BlockPiece& piece : pieces) {
      const CollisionShape& shape = shape_of(piece);
      shown.push_back(
          {piece.key, shape.kind, rest.first(piece.points.size()), shape.radius, piece.source});
      rest = rest.subspan(piece.points.size());
    }
    ++revision;
  }

  BodyDefinition definition;
  const DefinitionData& data = Inside::data(definition);
  CollisionSettings settings;
  Memory memory;
  Lattice seen{data.grid, memory};  ///< As of the last `notice`.
  std::uint64_t seen_revision = 0;
  std::uint64_t loose = 0;              ///< A bit for each loose part that takes shapes with it.
  std::optional<BlockBuilder> builder;  ///< While there is work.
  std::pmr::vector<BlockPiece> pieces{memory};
  /// The cuts were chosen for older dents, so making them afresh may fit better.
  bool may_start_again = false;
  float best_full_error = 0.0F;  ///< m, when cuts that were made afresh last used up the blocks.
  /// The cuts are being made afresh, and the old blocks are shown until that is done.
  bool starting_again = false;
  std::uint64_t next_key = std::uint64_t{1} << 16U;  ///< Lower keys are those of whole shapes.

  std::pmr::vector<Vec3> shown_points{memory};
  std::pmr::vector<Block> shown{memory};
  std::uint64_t revision = 0;
};

CollisionBlocks::CollisionBlocks(const BodyDefinition& definition,
                                 const CollisionSettings& settings, Memory memory)
    : state_(make_owned<State>(memory, definition, settings, memory)) {}
CollisionBlocks::CollisionBlocks(CollisionBlocks&&) noexcept = default;
CollisionBlocks& CollisionBlocks::operator=(CollisionBlocks&&) noexcept = default;
CollisionBlocks::~CollisionBlocks() = default;

std::span<const Block> CollisionBlocks::blocks() const { return state_->shown; }
std::uint64_t CollisionBlocks::revision() const { return state_->revision; }

float CollisionBlocks::urgency() const {
  float worst = 0.0F;
  for (const BlockPiece& piece : state_->pieces) worst = std::max(worst, state_->urgency_of(piece));
  return worst;
}

float CollisionBlocks::error() const {
  float worst = 0.0F;
  for (const BlockPiece& piece : state_->pieces) {
    if (state_->shape_of(piece).kind != CollisionShape::Kind::hull) continue;
    worst = std::max(worst, piece.fit.error + piece.drift);
  }
  return worst;
}

void CollisionBlocks::notice(const Body& body) {
  State& state = *state_;
  assert(body.definition() == state.definition);
  const std::uint64_t revision = body.revision() + body.fittings_revision();
  if (std::exchange(state.seen_revision, revision) == revision) return;
  const std::uint64_t was_loose = std::exchange(state.loose, loose_parts(state.data, body));

  if (!body.is_dented() && state.loose == 0) {
    state.pieces.clear();
    state.starting_again = false;
    state.seen.release();
    if (!state.shown.empty()) state.show();
    return;
  }
  const Lattice& lattice = Inside::lattice(body);
  if (state.pieces.empty()) {
    state.make_whole(lattice);
  } else {
    for (BlockPiece& piece : state.pieces) {
      piece.drift += largest_move(state.seen, lattice, piece.cells);
    }
    state.may_start_again = !state.starting_again;
    // Trade the shapes of the parts that have come loose for their remains, and the other way.
    std::erase_if(state.pieces,
                  [&](const BlockPiece& piece) { return !state.holds(piece.source, state.loose); });
    state.add_shapes(was_loose, lattice);
  }
  // If there is work to do, the blocks are shown after the first rebuild instead.
  if (was_loose != state.loose && urgency() == 0.0F) state.show();
  state.seen = lattice;
}

int CollisionBlocks::work(const Body& body) {
  notice(body);
  State& state = *state_;
  if (urgency() == 0.0F) return 0;
  BlockPiece& piece = *std::ranges::max_element(
      state.pieces, {}, [&](const BlockPiece& each) { return state.urgency_of(each); });

  const Lattice& lattice = Inside::lattice(body);
  const bool had_room = state.has_room();
  int built = 0;
  if (state.is_stale(piece) || !piece.fit.cut) {
    built = state.rebuild(piece, lattice);
  } else if (state.has_room()) {
    built = state.cut(piece, *piece.fit.cut, lattice);
  } else {
    state.make_whole(lattice);
    state.starting_again = true;
  }
  if (had_room && !state.has_room()) state.best_full_error = error();
  if (!state.has_room() || urgency() == 0.0F) state.starting_again = false;
  if (!state.starting_again) state.show();
  if (urgency() == 0.0F) state.builder.reset();
  return built;
}

void CollisionBlocks::finish(const Body& body) {
  notice(body);
  while (urgency() > 0.0F) work(body);
}

}  // namespace crumple
