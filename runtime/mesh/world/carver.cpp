// Each face is carved alone and from scratch, so the result depends only on the outlines that are
// there now. The face is triangulated with the outlines' corners and crossings as vertices. Each
// side of an outline then becomes a chain of edges through every vertex within the slack of it, as
// in snap rounding, so no rounded point can leave a gap. The triangles inside any outline are
// removed, and the rest are merged into convex pieces.
#include "runtime/mesh/world/carver.hpp"

#include <numeric>

#include "runtime/mesh/locate.hpp"

namespace pf::rt {
namespace {

// Where two chains cross, each may be pushed aside by the other's slack.
constexpr int32_t kCoverSteps = 3 * kSlackSteps;
constexpr double kLeastGapSteps = 4;

// Calls `visit` with each point where the sides of two outlines cross.
template <class Visit>
void for_each_crossing(const Outline& first, const Outline& second, Visit visit) {
  for (const OutlineSide& own : first.sides) {
    if (!Bounds::of(own.from, own.to).meets(second.bounds)) continue;
    for (const OutlineSide& other : second.sides) {
      const auto before = static_cast<double>(side_of(own.from, own.to, other.from));
      const auto after = static_cast<double>(side_of(own.from, own.to, other.to));
      if (before * after < 0 && other.depth(own.from) * other.depth(own.to) < 0)
        visit(
            rounded(real(other.from) + real(other.to - other.from) * (before / (before - after))));
    }
  }
}

}  // namespace

Carver::Carver(const pf_allocator& allocator)
    : border_(allocator),
      inner_(allocator),
      triangles_(allocator),
      by_x_(allocator),
      chain_(allocator),
      marks_(allocator),
      clipper_(allocator),
      sides_(allocator),
      ends_(allocator) {}

void Carver::begin() {
  border_.clear();
  sides_.clear();
  ends_.clear();
}

bool Carver::add_edge(uint32_t edge, MeshPoint from, std::span<const MeshPoint> splits) {
  if (!border_.reserve(border_.size() + splits.size() + 1)) return false;
  border_.add({from, kNoEdge, edge});
  for (const MeshPoint split : splits) border_.add({split, kNoEdge, edge});
  return true;
}

bool Carver::list_inner_points(const MeshView& mesh, uint32_t face, const Outlines& outlines) {
  inner_.clear();
  bool has_room = true;
  const auto list = [&](MeshPoint point) {
    has_room = has_room && (depth_in(mesh, face, point) <= 0 || inner_.push(point));
  };
  for (size_t index = 0; index < outlines.size(); ++index) {
    const Outline own = outlines[index];
    for (const OutlineSide& side : own.sides) list(side.from);
    for (size_t other = index + 1;
         other < outlines.size() && outlines[other].bounds.low.x <= own.bounds.high.x; ++other) {
      if (own.bounds.meets(outlines[other].bounds)) for_each_crossing(own, outlines[other], list);
    }
  }
  return has_room;
}

bool Carver::triangulate() {
  for (const Patch::Side& side : border_) triangles_.add_to_border(side.from);
  if (!triangles_.fill_border()) return false;
  for (const MeshPoint point : inner_) triangles_.insert(point, kLeastGapSteps);
  const std::span<const MeshPoint> points = triangles_.points();
  by_x_.truncate(points.size());
  std::iota(by_x_.begin(), by_x_.end(), 0);
  std::ranges::sort(by_x_, {}, [&](uint32_t point) { return std::pair(points[point].x, point); });
  return true;
}

std::span<const uint32_t> Carver::points_in_columns(const Bounds& bounds) const {
  const auto x_of = [&](uint32_t point) { return triangles_.points()[point].x; };
  return {std::ranges::lower_bound(by_x_, bounds.low.x, {}, x_of),
          std::ranges::upper_bound(by_x_, bounds.high.x, {}, x_of)};
}

// Whether every link of the chain went in as it should.
bool Carver::follow(const OutlineSide& side) {
  const std::span<const MeshPoint> points = triangles_.points();
  const Bounds bounds = Bounds::of(side.from, side.to).grown(kSlackSteps);
  chain_.clear();
  for (const uint32_t point : points_in_columns(bounds)) {
    if (bounds.meets({points[point], points[point]}) &&
        std::abs(side.depth(points[point])) <= kSlackSteps) {
      chain_.add(point);
    }
  }
  std::ranges::sort(chain_, {}, [&](uint32_t point) {
    return std::pair(dot(points[point] - side.from, side.to - side.from), point);
  });
  bool is_clean = true;
  for (size_t link = 1; link < chain_.size(); ++link)
    is_clean = triangles_.connect(chain_[link - 1], chain_[link]) && is_clean;
  return is_clean;
}

void Carver::remove_inside(const Outline& outline, uint32_t stamp) {
  chain_.clear();
  for (const uint32_t point : points_in_columns(outline.bounds.grown(kCoverSteps))) {
    if (!outline.holds(triangles_.points()[point], kCoverSteps)) continue;
    marks_[point] = stamp;
    chain_.add(point);
  }
  const std::span<const Triangulation::Edge> edges = triangles_.edges();
  const auto is_inside = [&](uint32_t edge) { return marks_[edges[edge].point] == stamp; };
  for (const uint32_t point : chain_) {
    triangles_.find_around(point, [&](uint32_t edge) {
      if (is_inside(edges[edge].next) && is_inside(edges[edge].previous))
        triangles_.remove_polygon(edge);
      return false;
    });
  }
}

// A sliver that still crosses the outline goes whole, since no path may lead through an outline.
bool Carver::remove_straddlers(const Outline& outline) {
  const std::span<const Triangulation::Edge> edges = triangles_.edges();
  for (uint32_t edge = 0; edge < edges.size(); ++edge) {
    const Triangulation::Edge& own = edges[edge];
    if (own.removed || own.next < edge || own.previous < edge) continue;
    const MeshPoint a = triangles_.start_of(edge);
    const MeshPoint b = triangles_.start_of(own.next);
    const MeshPoint c = triangles_.start_of(own.previous);
    if (!Bounds::of(a, b).with(c).meets(outline.bounds)) continue;
    if (!clipper_.points().assign(std::array{real(a), real(b), real(c)}) ||
        !clipper_.clip(outline.sides, kCoverSteps)) {
      return false;
    }
    if (!clipper_.points().empty()) triangles_.remove_polygon(edge);
  }
  return true;
}

void Carver::write_patch() {
  const std::span<const Triangulation::Edge> edges = triangles_.edges();
  std::ranges::fill(marks_, kNoEdge);
  for (uint32_t first = 0; first < edges.size(); ++first) {
    if (edges[first].removed || marks_[first] != kNoEdge) continue;
    for (uint32_t edge = first; marks_[edge] == kNoEdge; edge = edges[edge].next) {
      marks_[edge] = static_cast<uint32_t>(sides_.size());
      sides_.add({triangles_.start_of(edge), edges[edge].twin,
                  edge < border_.size() ? border_[edge].base_edge : kNoEdge});
    }
    ends_.add(static_cast<uint32_t>(sides_.size()));
  }
  for (Patch::Side& side : sides_) {
    if (side.twin != kNoEdge) side.twin = marks_[side.twin];
  }
}

bool Carver::carve(const MeshView& mesh, uint32_t face, const Outlines& outlines,
                   bool is_doubtful) {
  if (!list_inner_points(mesh, face, outlines)) return false;
  const size_t most = border_.size() + inner_.size();
  if (!triangles_.reserve(most) || !by_x_.resize(most) || !chain_.reserve(most) ||
      !marks_.assign(6 * most, kNoEdge) || !sides_.reserve(6 * most) || !ends_.reserve(2 * most)) {
    return false;
  }
  // Only a face too thin to have an inside can fail here, and nothing of it is kept.
  if (!triangulate()) return true;
  for (size_t index = 0; index < outlines.size(); ++index) {
    for (const OutlineSide& side : outlines[index].sides) is_doubtful |= !follow(side);
  }
  for (uint32_t index = 0; index < outlines.size(); ++index) {
    remove_inside(outlines[index], index);
    if (is_doubtful && !remove_straddlers(outlines[index])) return false;
  }
  triangles_.merge_polygons();
  write_patch();
  return true;
}

}  // namespace pf::rt
