#include "runtime/mesh/world/vertex_numbers.hpp"

#include "runtime/mesh/cones.hpp"

namespace pf::rt {

bool VertexNumbers::allocate(const pf_allocator& allocator, MeshCopy& mesh) {
  // Enough for the first hundred obstacles.
  const uint32_t spare = std::min(2048U, 8 * mesh.base->vertex_count);
  mesh_ = &mesh;
  return std::ranges::all_of(std::array{&corners_, &plain_}, [&](Pool* pool) {
    pool->next_free = GrowingList<uint32_t>(allocator);
    return pool->next_free.assign(mesh.*pool->room, kInUse) && add_spares(*pool, spare);
  });
}

bool VertexNumbers::add_spares(Pool& pool, uint32_t count) {
  const uint32_t first = mesh_->*pool.room;
  if (!pool.next_free.reserve(size_t{first} + count) || !mesh_->widen(pool.room, count))
    return false;
  for (uint32_t index = first + 1; index < first + count; ++index) pool.next_free.add(index);
  pool.next_free.add(std::exchange(pool.first_free, first));
  return true;
}

void VertexNumbers::release(uint32_t edge) {
  const Vertex vertex = std::exchange(mesh_->edges[edge].vertex, kNoVertex);
  if (vertex == kNoVertex) return;
  const bool is_plain = vertex >= mesh_->corner_room;
  Pool& pool = is_plain ? plain_ : corners_;
  const uint32_t index = vertex - (is_plain ? mesh_->first_plain() : 0);
  if (pool.next_free[index] == kInUse)
    pool.next_free[index] = std::exchange(pool.first_free, index);
}

bool VertexNumbers::assign(uint32_t edge) {
  MeshCopy& mesh = *mesh_;
  const uint32_t out = last_edge_around(mesh.view, edge, false);
  const std::optional<MeshCorner> corner =
      mesh.edges[out].twin == kNoEdge ? corner_at(mesh.view, out) : std::nullopt;
  Pool& pool = corner ? corners_ : plain_;
  if (pool.first_free == kLast && !add_spares(pool, mesh.*pool.room / 2 + 64)) return false;
  const uint32_t index = pool.first_free;
  pool.first_free = std::exchange(pool.next_free[index], kInUse);
  const Vertex vertex = index + (corner ? 0 : mesh.first_plain());
  if (corner) mesh.corners[vertex] = *corner;

  uint32_t turned = out;
  do {
    mesh.edges[turned].vertex = vertex;
    turned = mesh.view.rotated(turned, true);
  } while (turned != kNoEdge && turned != out);
  if (mesh.heights.empty()) return true;
  // Few paths bend at any one new vertex, so its height is left for those to find.
  double height = NAN;
  for (const MeshEdge& own : mesh.base->edges_of(mesh.pieces[mesh.edges[edge].face].whole)) {
    if (own.from == mesh.edges[edge].from) height = mesh.base->height_of(own.vertex);
  }
  mesh.heights[vertex] = height;
  return true;
}

}  // namespace pf::rt
