// Cuts the ground into as few triangles as its walls and areas allow. Then it removes edges,
// longest first, wherever both ends stay convex (Hertel and Mehlhorn, "Fast triangulation of simple
// polygons", 1983).
#include "compiler/geometry/merge_faces.hpp"

#include "compiler/geometry/decimate.hpp"
#include "compiler/geometry/mesh_tables.hpp"

namespace pf::compiler {
namespace {

using rt::kNoEdge;

class Merger {
 public:
  explicit Merger(std::vector<TriangleSide> triangles)
      : edges_(std::move(triangles)), next_(edges_.size(), kNoEdge), previous_(edges_.size()) {
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (edges_[edge].vertex != kNoVertex) chain(edge, next_in_triangle(edge));
    }
  }

  void merge() {
    std::vector<std::pair<int64_t, uint32_t>> order;
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) {
      if (edges_[edge].twin >= edge || edges_[edges_[edge].twin].area != edges_[edge].area)
        continue;
      const MeshPoint along = end_of(edge) - edges_[edge].from;
      order.emplace_back(-dot(along, along), edge);
    }
    std::ranges::sort(order);
    for (const auto& [length, edge] : order) try_to_remove(edge);
  }

  void write(const rt::MeshView& mesh, std::span<const uint32_t> source_of_area,
             MeshMap& map) const {
    map.vertices.assign(mesh.vertex_count, {});
    map.faces.clear();
    std::vector<uint32_t> face_of(edges_.size(), rt::kNoFace);
    for (uint32_t first = 0; first < edges_.size(); ++first) {
      if (next_[first] == kNoEdge || face_of[first] != rt::kNoFace) continue;
      MeshMap::Face& face = map.faces.emplace_back();
      for (uint32_t edge = first; face_of[edge] == rt::kNoFace; edge = next_[edge]) {
        const TriangleSide& own = edges_[edge];
        face_of[edge] = static_cast<uint32_t>(map.faces.size()) - 1;
        map.vertices[own.vertex] = {own.from.x, own.from.y, mesh.height_of(own.vertex)};
        face.sides.push_back({own.vertex, own.twin});
      }
      face.source = source_of_area[edges_[first].area];
    }
    for (MeshMap::Face& face : map.faces) {
      for (MeshMap::Side& side : face.sides) {
        if (side.neighbour != kNoEdge) side.neighbour = face_of[side.neighbour];
      }
    }
  }

 private:
  MeshPoint end_of(uint32_t edge) const { return edges_[next_[edge]].from; }

  void chain(uint32_t before, uint32_t after) {
    next_[before] = after;
    previous_[after] = before;
  }

  bool stays_convex(uint32_t before, uint32_t after) const {
    const MeshPoint from = edges_[before].from;
    const MeshPoint at = edges_[after].from;
    return side_of(from, at, end_of(after)) > 0 || lies_between(from, at, end_of(after));
  }

  void try_to_remove(uint32_t edge) {
    const uint32_t twin = edges_[edge].twin;
    if (!stays_convex(previous_[edge], next_[twin]) || !stays_convex(previous_[twin], next_[edge]))
      return;
    chain(previous_[edge], next_[twin]);
    chain(previous_[twin], next_[edge]);
    next_[edge] = next_[twin] = kNoEdge;
  }

  std::vector<TriangleSide> edges_;
  std::vector<uint32_t> next_;  // kNoEdge once the edge is removed.
  std::vector<uint32_t> previous_;
};

}  // namespace

MeshMap merge_faces(const MeshMap& map, const rt::MeshView& mesh) {
  // A merged face takes the number of some source face in its area.
  std::vector<uint32_t> areas(mesh.face_count());
  std::vector<uint32_t> source_of_area(std::max<size_t>(map.areas.size(), 1), map.first_source);
  for (uint32_t face = 0; face < mesh.face_count() && !map.areas.empty(); ++face) {
    const uint32_t source = mesh.faces[face].source;
    areas[face] = map.source_areas[source - map.first_source];
    source_of_area[areas[face]] = source;
  }
  Merger merger(decimate(mesh, areas));
  merger.merge();
  MeshMap merged = map;
  merger.write(mesh, source_of_area, merged);
  return merged;
}

MeshMap merge_faces(const MeshMap& map) { return merge_faces(map, MeshTables(map).view()); }

}  // namespace pf::compiler
