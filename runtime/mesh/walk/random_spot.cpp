// Both calls use rejection sampling: they draw from shapes that cover the wanted ground, each as
// often as its area, and draw again after a miss. Arithmetic is limited to what IEEE 754 rounds
// exactly, so a seed gives the same point on every platform.
#include "runtime/mesh/walk/random_spot.hpp"

namespace pf::rt {
namespace {

// SplitMix64, in which seeds that count up give unrelated numbers.
class SeededDraws {
 public:
  explicit SeededDraws(uint64_t seed) : state_(seed) {}

  /// From 0 up to, but not including, 1.
  double fraction() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53;
  }
  RealPoint in_square(RealPoint corner, double side) {
    return corner + RealPoint{fraction(), fraction()} * side;
  }

 private:
  uint64_t state_;
};

// A triangle of a face's fan. If the square round the circle is smaller, that is drawn from.
struct FanTriangle {
  uint32_t face;
  MeshPoint a, b, c;

  double area() const { return static_cast<double>(side_of(a, b, c)) / 2; }
  bool holds(MeshPoint point) const {
    return (side_of(a, b, point) | side_of(b, c, point) | side_of(c, a, point)) >= 0;
  }
  RealPoint draw(SeededDraws& draws) const {
    RealPoint shares = draws.in_square({}, 1);
    if (shares.x + shares.y > 1) shares = RealPoint{1, 1} - shares;
    return real(a) + real(b - a) * shares.x + real(c - a) * shares.y;
  }
};

// Sums the triangles' areas, each capped at `most`, until the sum passes `stop`.
double sum_areas(const MeshView& mesh, std::span<const uint32_t> faces, double most, double stop,
                 FanTriangle& last) {
  double sum = 0;
  for (const uint32_t face : faces) {
    const std::span<const MeshEdge> edges = mesh.edges_of(face);
    for (size_t i = 2; i < edges.size(); ++i) {
      last = {face, edges[0].from, edges[i - 1].from, edges[i].from};
      sum += std::min(last.area(), most);
      if (sum > stop) return sum;
    }
  }
  return sum;
}

bool is_on_lattice(RealPoint point) {
  return std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) <= kLatticeSide;
}

// Gives up, with `from`, only where next to none of the faces' ground is in the circle.
MeshSpot draw_from_faces(const MeshView& mesh, std::span<const uint32_t> faces, MeshSpot from,
                         double radius, SeededDraws& draws) {
  constexpr int kMostDraws = 4096;
  const double square = 4 * radius * radius;
  FanTriangle triangle{};
  const double total = sum_areas(mesh, faces, square, HUGE_VAL, triangle);
  for (int count = 0; count < kMostDraws && radius >= 1; ++count) {
    sum_areas(mesh, faces, square, total * draws.fraction(), triangle);
    const RealPoint point =
        triangle.area() <= square
            ? triangle.draw(draws)
            : draws.in_square(real(from.at) - RealPoint{radius, radius}, 2 * radius);
    if (!is_on_lattice(point)) continue;
    const MeshSpot spot{rounded(point), triangle.face};
    if (triangle.area() > 0 && triangle.holds(spot.at) && length(spot.at - from.at) <= radius)
      return spot;
  }
  return from;
}

// Each entry of the grid's lists stands for one cell's area, so this takes no sum over the faces.
MeshSpot draw_from_grid(const MeshView& mesh, SeededDraws& draws) {
  const FaceGrid& grid = mesh.grid;
  const auto entry =
      static_cast<uint32_t>(draws.fraction() * static_cast<double>(grid.faces.size()));
  const auto cell =
      static_cast<uint32_t>(std::ranges::upper_bound(grid.first, entry) - grid.first.begin()) - 1;
  const double side = 1 << grid.shift;
  const uint32_t row = cell / grid.columns;
  const RealPoint point = draws.in_square({cell % grid.columns * side, row * side}, side);
  MeshSpot spot{{}, kNoFace};
  if (entry >= grid.faces.size() || !is_on_lattice(point)) return spot;
  spot.at = rounded(point);
  mesh.for_each_piece(grid.faces[entry], [&](uint32_t piece) {
    if (!mesh.is_closed(piece) && depth_in(mesh, piece, spot.at) >= 0) spot.face = piece;
  });
  return spot;
}

}  // namespace

MeshSpot random_reachable_spot(const MeshView& mesh, bool directed, MeshSpot from, uint64_t seed,
                               MeshReach& reach) {
  SeededDraws draws(seed);
  MeshSpots starts;
  starts.add(from);
  reach.start_from(mesh, directed, starts);
  // After this many misses the reachable ground is a small part of the mesh, and is quick to list.
  constexpr int kMostGridDraws = 64;
  for (int count = 0; count < kMostGridDraws; ++count) {
    const MeshSpot spot = draw_from_grid(mesh, draws);
    if (spot.face != kNoFace && reach.reaches(spot.face)) return spot;
  }
  return draw_from_faces(mesh, reach.reached_faces(), from, HUGE_VAL, draws);
}

MeshSpot random_spot_within(const MeshView& mesh, MeshSpot from, double radius, uint64_t seed,
                            MeshReach& flood) {
  const auto faces = flood.spread(mesh, from.face, [&](uint32_t index) {
    const MeshEdge& edge = mesh.edges[index];
    return distance_to_segment(real(edge.from), real(mesh.end_of(edge)), real(from.at)) <= radius;
  });
  SeededDraws draws(seed);
  return draw_from_faces(mesh, faces, from, radius, draws);
}

}  // namespace pf::rt
