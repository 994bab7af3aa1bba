// Each face is carved alone and from scratch, so the result depends only on the outlines that are
// there now. The face is triangulated with the outlines' corners and crossings as vertices. Each
// side of an outline then becomes a chain of edges through every vertex within the slack of it, as
// in snap rounding, so no rounded point can leave a gap. The triangles inside any outline are
// removed, and the rest are merged into convex pieces.
#include "runtime/mesh/world/carver.hpp"

#include <numeric>

#include "runtime/mesh/locate.hpp"
#include "runtime/mesh/world/spokes.hpp"

namespace pf::rt {
namespace {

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
      near_(allocator),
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

void Carver::list_points_near(const Outline& outline) {
  const std::span<const MeshPoint> points = triangles_.points();
  const Bounds bounds = outline.bounds.grown(kCoverSteps);
  near_.clear();
  for (const uint32_t* point = std::ranges::lower_bound(by_x_, bounds.low.x, {},
                                                        [&](uint32_t of) { return points[of].x; });
       point != by_x_.end() && points[*point].x <= bounds.high.x; ++point) {
    if (points[*point].y >= bounds.low.y && points[*point].y <= bounds.high.y) near_.add(*point);
  }
}

// Whether every link of the chain went in as it should. It marks the points, which are inside.
bool Carver::follow(const OutlineSide& side, uint32_t stamp) {
  const std::span<const MeshPoint> points = triangles_.points();
  const Bounds bounds = Bounds::of(side.from, side.to).grown(kSlackSteps);
  // Few points lie in any one side's box, and this finds them without a branch.
  uint32_t* const first = chain_.data();
  uint32_t* end = first;
  for (const uint32_t point : near_) {
    const auto [x, y] = points[point];
    *end = point;
    end +=
        ((x - bounds.low.x) | (y - bounds.low.y) | (bounds.high.x - x) | (bounds.high.y - y)) >= 0
            ? 1
            : 0;
  }
  chain_.clear();
  for (const uint32_t point : std::span(first, end)) {
    if (std::abs(static_cast<double>(side_of(side.from, side.to, points[point]))) >
        kSlackSteps * side.length)
      continue;
    chain_.add(point);
    marks_[point] = stamp;
  }
  if (chain_.size() < 2) return true;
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
  list_points_near(outline);
  for (const uint32_t point : near_) {
    if (marks_[point] != stamp && !outline.holds(triangles_.points()[point], kCoverSteps)) continue;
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
  if (outlines.size() == 1 && !is_doubtful) {
    const size_t room = most_sides_by_spokes(border_.size(), outlines[0]);
    if (!sides_.reserve(room) || !ends_.reserve(room)) return false;
    if (cut_by_spokes(border_, outlines[0], sides_, ends_)) return true;
    sides_.clear();
    ends_.clear();
  }
  if (!list_inner_points(mesh, face, outlines)) return false;
  const size_t most = border_.size() + inner_.size();
  if (!triangles_.reserve(most) || !by_x_.resize(most) || !near_.reserve(most) ||
      !chain_.reserve(most) || !marks_.assign(6 * most, kNoEdge) || !sides_.reserve(6 * most) ||
      !ends_.reserve(2 * most)) {
    return false;
  }
  // Only a face too thin to have an inside can fail here, and nothing of it is kept.
  if (!triangulate()) return true;
  for (uint32_t index = 0; index < outlines.size(); ++index) {
    list_points_near(outlines[index]);
    for (const OutlineSide& side : outlines[index].sides) is_doubtful |= !follow(side, index);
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
