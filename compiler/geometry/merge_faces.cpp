// Removes edges, longest first, wherever both ends stay convex (Hertel and Mehlhorn, "Fast
// triangulation of simple polygons", 1983).
#include "compiler/geometry/merge_faces.hpp"

#include <numeric>

#include "compiler/geometry/mesh_tables.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

using rt::kNoEdge;

// Numbers the faces so that those with one number lie in one plane.
std::vector<uint32_t> find_planes(const rt::MeshView& mesh) {
  std::vector<uint32_t> planes(mesh.face_count(), mesh.heights.empty() ? 0 : rt::kNoFace);
  for (uint32_t seed = 0; seed < mesh.face_count(); ++seed) {
    if (planes[seed] != rt::kNoFace) continue;
    planes[seed] = seed;
    const auto own = mesh.edges_of(seed);
    const rt::MeshEdge& third = *std::ranges::max_element(own, {}, [&](const rt::MeshEdge& edge) {
      return side_of(own[0].from, own[1].from, edge.from);
    });
    const auto is_in_plane = [&](const rt::MeshEdge& edge) {
      const double height = height_in_plane(mesh, own[0], own[1], third, edge.from);
      return std::abs(height - mesh.height_of(edge)) * mesh.lattice.steps_per_unit <=
             rt::kSnapSteps;
    };
    if (!std::ranges::all_of(own, is_in_plane)) continue;
    for (std::vector<uint32_t> todo{seed}; !todo.empty();) {
      const uint32_t face = todo.back();
      todo.pop_back();
      for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
        if (edge.twin == kNoEdge) continue;
        const uint32_t beyond = edge.beyond;
        if (planes[beyond] != rt::kNoFace) continue;
        if (!std::ranges::all_of(mesh.edges_of(beyond), is_in_plane)) continue;
        planes[beyond] = seed;
        todo.push_back(beyond);
      }
    }
  }
  return planes;
}

class Merger {
 public:
  explicit Merger(const rt::MeshView& mesh)
      : mesh_(mesh),
        planes_(find_planes(mesh)),
        edges_(mesh.edges.begin(), mesh.edges.end()),
        previous_(edges_.size()) {
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) previous_[edges_[edge].next] = edge;
  }

  void merge() {
    std::vector<uint32_t> order(edges_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](uint32_t edge) {
      const MeshPoint along = end_of(edge) - edges_[edge].from;
      return std::pair(-dot(along, along), edge);
    });
    for (bool changed = true; changed;) {
      changed = false;
      for (const uint32_t edge : order) changed |= is_kept(edge) && try_to_remove(edge);
      for (const uint32_t edge : order) changed |= is_kept(edge) && try_to_lengthen(edge);
    }
  }

  void write(MeshMap& map) const {
    map.vertices.assign(mesh_.vertex_count, {});
    map.faces.clear();
    std::vector<uint32_t> face_of(edges_.size(), rt::kNoFace);
    for (uint32_t first = 0; first < edges_.size(); ++first) {
      if (!is_kept(first) || face_of[first] != rt::kNoFace) continue;
      map.faces.push_back({.source = mesh_.faces[edges_[first].face].source});
      for (uint32_t edge = first; face_of[edge] == rt::kNoFace; edge = edges_[edge].next) {
        const rt::MeshEdge& own = edges_[edge];
        face_of[edge] = static_cast<uint32_t>(map.faces.size()) - 1;
        const bool is_at_step = height_of(edge) != mesh_.height_of(own.vertex);
        const auto vertex = is_at_step ? static_cast<uint32_t>(map.vertices.size()) : own.vertex;
        if (is_at_step) map.vertices.emplace_back();
        map.vertices[vertex] = {own.from.x, own.from.y, height_of(edge)};
        map.faces.back().sides.push_back({vertex, own.twin});
      }
    }
    for (MeshMap::Face& face : map.faces) {
      for (MeshMap::Side& side : face.sides) {
        if (side.neighbour != kNoEdge) side.neighbour = face_of[side.neighbour];
      }
    }
  }

 private:
  bool is_kept(uint32_t edge) const { return edges_[edge].next != kNoEdge; }
  MeshPoint end_of(uint32_t edge) const { return edges_[edges_[edge].next].from; }
  double height_of(uint32_t edge) const { return mesh_.height_of(mesh_.edges[edge]); }

  void chain(uint32_t before, uint32_t after) {
    edges_[before].next = after;
    previous_[after] = before;
  }

  bool stays_convex(uint32_t before, uint32_t after) const {
    const MeshPoint from = edges_[before].from;
    const MeshPoint at = edges_[after].from;
    return side_of(from, at, end_of(after)) > 0 || lies_between(from, at, end_of(after));
  }

  bool try_to_remove(uint32_t edge) {
    const uint32_t twin = edges_[edge].twin;
    if (twin == kNoEdge || planes_[edges_[edge].face] != planes_[edges_[twin].face]) return false;
    if (!stays_convex(previous_[edge], edges_[twin].next) ||
        !stays_convex(previous_[twin], edges_[edge].next)) {
      return false;
    }
    chain(previous_[edge], edges_[twin].next);
    chain(previous_[twin], edges_[edge].next);
    edges_[edge].next = edges_[twin].next = kNoEdge;
    return true;
  }

  // Takes in the next edge, if it runs straight on along the same wall or the same face.
  bool try_to_lengthen(uint32_t edge) {
    const uint32_t next = edges_[edge].next;
    const uint32_t twin = edges_[edge].twin;
    const uint32_t next_twin = edges_[next].twin;
    if (next_twin == kNoEdge ? twin != kNoEdge : edges_[next_twin].next != twin) return false;
    if (!runs_straight(edge) || (twin != kNoEdge && !runs_straight(next_twin))) return false;
    chain(edge, edges_[next].next);
    edges_[next].next = kNoEdge;
    if (twin == kNoEdge) return true;
    chain(next_twin, edges_[twin].next);
    edges_[twin].next = kNoEdge;
    edges_[edge].twin = next_twin;
    edges_[next_twin].twin = edge;
    return true;
  }

  // Whether the edge and the next lie in one line, in all three dimensions.
  bool runs_straight(uint32_t edge) const {
    const uint32_t middle = edges_[edge].next;
    const MeshPoint from = edges_[edge].from;
    if (!lies_between(from, end_of(edge), end_of(middle))) return false;
    const double share = length(end_of(edge) - from) / length(end_of(middle) - from);
    const double height = std::lerp(height_of(edge), height_of(edges_[middle].next), share);
    return std::abs(height - height_of(middle)) * mesh_.lattice.steps_per_unit <= rt::kSnapSteps;
  }

  const rt::MeshView& mesh_;
  std::vector<uint32_t> planes_;
  std::vector<rt::MeshEdge> edges_;
  std::vector<uint32_t> previous_;
};

}  // namespace

MeshMap merge_faces(const MeshMap& map) {
  const MeshTables tables(map);
  Merger merger(tables.view());
  merger.merge();
  MeshMap merged = map;
  merger.write(merged);
  return merged;
}

}  // namespace pf::compiler
