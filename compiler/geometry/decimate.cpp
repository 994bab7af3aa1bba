// Takes out the vertices that shape only the ground's heights. Each leaves a hole that is wholly in
// sight of where it stood, and which is filled by cutting off ears. Flips then make the triangles
// Delaunay again, so that no vertex gathers many edges. Every change is local, so floors may
// overlap.
#include "compiler/geometry/decimate.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace pf::compiler {
namespace {

class Decimator {
 public:
  Decimator(const rt::MeshView& mesh, std::span<const uint32_t> areas)
      : leaving_(mesh.vertex_count, kNoSide) {
    std::vector<uint32_t> side_of_edge(mesh.edges.size(), kNoSide);
    for (uint32_t face = 0; face < mesh.face_count(); ++face)
      triangulate(mesh, face, areas[face], side_of_edge);
    restore_delaunay();
  }

  std::vector<TriangleSide> remove_vertices(rt::Vertex first) && {
    // In a scattered order, a vertex has about six edges when its turn comes.
    std::vector<rt::Vertex> order(leaving_.size() - first);
    std::iota(order.begin(), order.end(), first);
    std::ranges::sort(order, {}, [](rt::Vertex vertex) { return vertex * 0x9E3779B1U; });
    for (const rt::Vertex vertex : order) try_to_remove(vertex);
    return std::move(sides_);
  }

 private:
  static constexpr uint32_t kNoSide = rt::kNoEdge;
  /// The sides of a polygon, counter-clockwise.
  using Ring = std::vector<TriangleSide>;

  static uint32_t previous(uint32_t side) { return next_in_triangle(next_in_triangle(side)); }

  // Returns its first side.
  uint32_t add_triangle(const std::array<TriangleSide, 3>& three) {
    if (unused_.empty()) {
      unused_.push_back(static_cast<uint32_t>(sides_.size()));
      sides_.resize(sides_.size() + 3);
    }
    const uint32_t first = unused_.back();
    unused_.pop_back();
    for (uint32_t side = first; const TriangleSide& own : three) {
      sides_[side] = own;
      sides_[side].area = three[0].area;
      leaving_[own.vertex] = side;
      if (own.twin != kNoSide) sides_[own.twin].twin = side;
      doubtful_.push_back(side++);
    }
    return first;
  }

  void drop_triangle(uint32_t side) {
    unused_.push_back(side - side % 3);
    std::fill_n(&sides_[unused_.back()], 3, TriangleSide{.vertex = rt::kNoVertex});
  }

  // Cuts the ring into triangles, each given as three places in it. `may_cut(a, c, after_c)` says
  // whether the diagonal from a to c will do. Returns none if there comes a point where none does.
  template <class MayCut>
  static std::vector<std::array<size_t, 3>> find_ears(const Ring& ring, MayCut may_cut) {
    std::vector<size_t> next(ring.size());
    std::iota(next.begin(), next.end() - 1, 1);
    std::vector<std::array<size_t, 3>> ears;
    for (size_t a = 0, misses = 0; ears.size() + 2 < ring.size();) {
      const size_t b = next[a];
      const size_t c = next[b];
      if (side_of(ring[a].from, ring[b].from, ring[c].from) > 0 &&
          (next[c] == a || may_cut(ring[a].from, ring[c].from, ring[next[c]].from))) {
        ears.push_back({a, b, c});
        a = next[a] = c;
        misses = 0;
      } else {
        if (++misses > ring.size()) return {};
        a = b;
      }
    }
    return ears;
  }

  // Returns where each of the ring's sides went.
  std::vector<uint32_t> fill(Ring ring, const std::vector<std::array<size_t, 3>>& ears) {
    std::vector<uint32_t> places(ring.size(), kNoSide);
    for (const auto& ear : ears) {
      const bool is_last = &ear == &ears.back();
      const auto [a, b, c] = ear;
      const uint32_t first = add_triangle(
          {ring[a], ring[b], {ring[c].from, ring[c].vertex, is_last ? ring[c].twin : kNoSide}});
      for (uint32_t i = 0; i < (is_last ? 3U : 2U); ++i) {
        if (places[ear[i]] == kNoSide) places[ear[i]] = first + i;
      }
      ring[a].twin = first + 2;
    }
    return places;
  }

  void triangulate(const rt::MeshView& mesh, uint32_t face, uint32_t area,
                   std::vector<uint32_t>& side_of_edge) {
    Ring ring;
    for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
      ring.push_back({edge.from, edge.vertex,
                      edge.twin == rt::kNoEdge ? kNoSide : side_of_edge[edge.twin], area});
    }
    // Vertices may lie in line, and what is left after a cut must not be flat.
    const auto ears = find_ears(ring, [](rt::MeshPoint a, rt::MeshPoint c, rt::MeshPoint after) {
      return side_of(a, c, after) > 0;
    });
    std::ranges::copy(fill(ring, ears), &side_of_edge[mesh.faces[face].first_edge]);
  }

  // The sides that leave the vertex, counter-clockwise, from its wall if it has one.
  std::vector<uint32_t> spokes_of(rt::Vertex vertex) const {
    uint32_t first = leaving_[vertex];
    while (sides_[first].twin != kNoSide) {
      first = next_in_triangle(sides_[first].twin);
      if (first == leaving_[vertex]) break;
    }
    std::vector<uint32_t> spokes;
    for (uint32_t spoke = first; spoke != kNoSide && (spokes.empty() || spoke != first);
         spoke = sides_[previous(spoke)].twin) {
      spokes.push_back(spoke);
    }
    return spokes;
  }

  void try_to_remove(rt::Vertex vertex) {
    const std::vector<uint32_t> spokes = spokes_of(vertex);
    const auto is_elsewhere = [&](uint32_t spoke) {
      return sides_[spoke].area != sides_[spokes[0]].area;
    };
    if (std::ranges::any_of(spokes, is_elsewhere)) return;
    const rt::MeshPoint centre = sides_[spokes[0]].from;
    Ring ring;
    for (const uint32_t spoke : spokes) ring.push_back(sides_[next_in_triangle(spoke)]);
    if (sides_[spokes[0]].twin == kNoSide) {
      ring.push_back(sides_[previous(spokes.back())]);
      if (!lies_between(ring.back().from, centre, ring[0].from)) return;
    }
    const auto ears = find_ears(ring, [&](rt::MeshPoint a, rt::MeshPoint c, rt::MeshPoint) {
      return side_of(a, c, centre) >= 0;
    });
    if (ears.empty()) return;
    for (const uint32_t spoke : spokes) drop_triangle(spoke);
    fill(std::move(ring), ears);
    restore_delaunay();
  }

  // Whether the angles that face the side, in its two triangles, add up to clearly over a half
  // turn. Their quadrilateral is then convex.
  bool should_flip(uint32_t side) const {
    const uint32_t twin = sides_[side].twin;
    if (twin == kNoSide || sides_[twin].area != sides_[side].area) return false;
    const rt::MeshPoint from = sides_[side].from;
    const rt::MeshPoint to = sides_[twin].from;
    const auto cotangent = [&](rt::MeshPoint apex) {
      return static_cast<double>(dot(from - apex, to - apex)) /
             static_cast<double>(std::abs(cross(from - apex, to - apex)));
    };
    const double near = cotangent(sides_[previous(side)].from);
    const double far = cotangent(sides_[previous(twin)].from);
    return near + far < -1e-9 * (std::abs(near) + std::abs(far));
  }

  void restore_delaunay() {
    while (!doubtful_.empty()) {
      const uint32_t side = doubtful_.back();
      doubtful_.pop_back();
      if (!should_flip(side)) continue;
      const uint32_t twin = sides_[side].twin;
      const std::array ring{sides_[previous(side)], sides_[next_in_triangle(twin)],
                            sides_[previous(twin)], sides_[next_in_triangle(side)]};
      drop_triangle(side);
      drop_triangle(twin);
      const uint32_t first = add_triangle({ring[0], ring[1], {ring[2].from, ring[2].vertex}});
      add_triangle({ring[2], ring[3], {ring[0].from, ring[0].vertex, first + 2}});
    }
  }

  std::vector<TriangleSide> sides_;
  std::vector<uint32_t> leaving_;   // By vertex, one of its sides.
  std::vector<uint32_t> unused_;    // The first sides of triangles.
  std::vector<uint32_t> doubtful_;  // Sides that may not be Delaunay.
};

}  // namespace

std::vector<TriangleSide> decimate(const rt::MeshView& mesh, std::span<const uint32_t> areas) {
  return Decimator(mesh, areas).remove_vertices(static_cast<rt::Vertex>(mesh.corners.size()));
}

}  // namespace pf::compiler
