// The border is filled by clipping ears, points go in with Delaunay flips (Lawson, 1977), and
// segments by flipping the edges that cross them (Sloan, 1993). Merging is that of Hertel and
// Mehlhorn, 1983. Every test of side is exact, so no triangle is ever flat or inside out.
#include "runtime/mesh/world/triangulation.hpp"

#include <bit>

namespace pf::rt {

bool Triangulation::reserve(size_t point_count) {
  points_.clear();
  leaving_.clear();
  edges_.clear();
  return points_.reserve(point_count) && leaving_.reserve(point_count) &&
         edges_.reserve(6 * point_count) && work_.reserve(6 * point_count) &&
         by_length_.reserve(3 * point_count);
}

void Triangulation::add_to_border(MeshPoint point) {
  const auto number = static_cast<uint32_t>(points_.size());
  points_.add(point);
  leaving_.add(number);
  edges_.add({number, point, 0, 0, kNoEdge, true});
}

void Triangulation::chain(uint32_t before, uint32_t after) {
  edges_[before].next = after;
  edges_[after].previous = before;
}

void Triangulation::close_triangle(uint32_t first, uint32_t second, uint32_t third) {
  chain(first, second);
  chain(second, third);
  chain(third, first);
}

// Returns the edge from `from`. Its twin has the next number.
uint32_t Triangulation::add_pair(uint32_t from, uint32_t to) {
  const auto edge = static_cast<uint32_t>(edges_.size());
  edges_.add({from, points_[from], 0, 0, edge + 1});
  edges_.add({to, points_[to], 0, 0, edge});
  return edge;
}

// Whether the edge and the next are two sides of a triangle that holds no other point.
bool Triangulation::is_ear(uint32_t edge) const {
  const uint32_t next = edges_[edge].next;
  const MeshPoint a = start_of(edge);
  const MeshPoint b = start_of(next);
  const MeshPoint c = end_of(next);
  if (side_of(a, b, c) <= 0) return false;
  for (uint32_t other = edges_[edges_[next].next].next; other != edge; other = edges_[other].next) {
    const MeshPoint point = start_of(other);
    if ((side_of(c, a, point) | side_of(a, b, point) | side_of(b, c, point)) >= 0) return false;
  }
  return true;
}

bool Triangulation::fill_border() {
  const auto count = static_cast<uint32_t>(border_size_ = points_.size());
  for (uint32_t edge = 0; edge < count; ++edge) chain(edge, (edge + 1) % count);
  uint32_t edge = 0;
  for (uint32_t left = count, tried = 0; left > 3; edge = edges_[edge].next) {
    if (!is_ear(edge)) {
      if (++tried > left) return false;
      continue;
    }
    const Edge first = edges_[edge];
    const uint32_t after = edges_[first.next].next;
    const uint32_t inner = add_pair(edges_[after].point, first.point);
    close_triangle(edge, first.next, inner);
    edge = inner + 1;
    chain(first.previous, edge);
    chain(edge, after);
    --left;
    tried = 0;
  }
  return is_ear(edge);
}

// An edge of the same triangle that has the point beyond it, or kNoEdge.
uint32_t Triangulation::edge_facing(uint32_t edge, MeshPoint point) const {
  for (const uint32_t side : {edges_[edge].next, edges_[edge].previous, edge}) {
    if (side_of(start_of(side), end_of(side), point) < 0) return side;
  }
  return kNoEdge;
}

// Walks from the last point. A dent in the border can stop a walk, so then it tries every triangle.
uint32_t Triangulation::triangle_at(MeshPoint point) const {
  uint32_t edge = leaving_.back();
  for (size_t steps = edges_.size() / 3 + 1; steps > 0 && edge != kNoEdge; --steps) {
    const uint32_t facing = edge_facing(edge, point);
    if (facing == kNoEdge) return edge;
    edge = edges_[facing].twin;
  }
  for (edge = 0; edge < edges_.size(); ++edge) {
    if (edge_facing(edge, point) == kNoEdge) return edge;
  }
  return kNoEdge;
}

inline bool Triangulation::can_flip(uint32_t edge) const {
  const MeshPoint near = apex_of(edge);
  const MeshPoint far = apex_of(edges_[edge].twin);
  return side_of(near, start_of(edge), far) > 0 && side_of(far, end_of(edge), near) > 0;
}

void Triangulation::flip(uint32_t edge) {
  const Edge own = edges_[edge];
  const Edge twin = edges_[own.twin];
  if (leaving_[own.point] == edge) leaving_[own.point] = twin.next;
  if (leaving_[twin.point] == own.twin) leaving_[twin.point] = own.next;
  edges_[edge].point = edges_[twin.previous].point;
  edges_[edge].from = edges_[twin.previous].from;
  edges_[own.twin].point = edges_[own.previous].point;
  edges_[own.twin].from = edges_[own.previous].from;
  edges_[edge].fixed = edges_[own.twin].fixed = false;
  close_triangle(edge, own.previous, twin.next);
  close_triangle(own.twin, twin.previous, own.next);
}

// The circle test is only about shape, so it need not be exact. The corners of a cylinder all lie
// on one circle, and the margin keeps rounding from flipping the edges between them.
inline bool Triangulation::should_flip(uint32_t edge) const {
  if (edges_[edge].fixed) return false;
  const MeshPoint far = apex_of(edges_[edge].twin);
  const RealPoint a = real(start_of(edge) - far);
  const RealPoint b = real(end_of(edge) - far);
  const RealPoint c = real(apex_of(edge) - far);
  const double third = dot(c, c) * cross(a, b);
  return dot(a, a) * cross(b, c) + dot(b, b) * cross(c, a) + third > std::abs(third) / 64 &&
         can_flip(edge);
}

void Triangulation::insert(MeshPoint point, double gap) {
  const uint32_t found = triangle_at(point);
  if (found == kNoEdge) return;
  const uint32_t sides[] = {found, edges_[found].next, edges_[found].previous};
  uint32_t under = kNoEdge;
  for (const uint32_t side : sides) {
    const MeshPoint offset = start_of(side) - point;
    if (static_cast<double>(dot(offset, offset)) <= gap * gap) return;
    if (side_of(start_of(side), end_of(side), point) == 0) under = side;
  }
  if (under != kNoEdge && edges_[under].twin == kNoEdge) return;

  const auto number = static_cast<uint32_t>(points_.size());
  const auto spokes = static_cast<uint32_t>(edges_.size());
  points_.add(point);
  leaving_.add(spokes);
  for (const uint32_t side : sides) add_pair(number, edges_[side].point);
  work_.clear();
  for (uint32_t i = 0; i < 3; ++i)
    close_triangle(spokes + 2 * i, sides[i], spokes + 2 * ((i + 1) % 3) + 1);
  const auto flip_away = [&](uint32_t edge) {
    const Edge twin = edges_[edges_[edge].twin];
    flip(edge);
    work_.add(twin.next);
    work_.add(twin.previous);
  };
  for (const uint32_t side : sides) {
    if (side != under) work_.add(side);
  }
  // A point on an edge has left one flat triangle.
  if (under != kNoEdge) flip_away(under);
  while (!work_.empty()) {
    if (const uint32_t edge = work_.pop(); should_flip(edge)) flip_away(edge);
  }
}

bool Triangulation::list_crossed(uint32_t from, uint32_t to) {
  const auto side = [&](MeshPoint point) { return side_of(points_[from], points_[to], point); };
  work_.clear();
  uint32_t edge = find_around(
      from, [&](uint32_t spoke) { return side(end_of(spoke)) < 0 && side(apex_of(spoke)) > 0; });
  if (edge == kNoEdge) return false;
  for (edge = edges_[edge].next; edges_[edge].twin != kNoEdge;) {
    work_.add(edge);
    const Edge& beyond = edges_[edges_[edge].twin];
    if (edges_[beyond.previous].point == to) return true;
    const int64_t turn = side(start_of(beyond.previous));
    if (turn == 0) break;
    edge = turn > 0 ? beyond.next : beyond.previous;
  }
  return false;
}

bool Triangulation::connect(uint32_t from, uint32_t to) {
  const auto fix = [&](uint32_t edge) {
    edges_[edge].fixed = true;
    if (edges_[edge].twin != kNoEdge) edges_[edges_[edge].twin].fixed = true;
    return true;
  };
  const auto fix_if_there = [&](uint32_t spoke) {
    const Edge& own = edges_[spoke];
    return (edges_[own.next].point == to && fix(spoke)) ||
           (edges_[own.previous].point == to && fix(own.previous));
  };
  if (find_around(from, fix_if_there) != kNoEdge) return true;
  if (!list_crossed(from, to)) return false;
  bool is_clean = true;
  const auto side = [&](MeshPoint point) { return side_of(points_[from], points_[to], point); };
  for (size_t rounds = work_.size() * work_.size(); !work_.empty(); --rounds) {
    if (rounds == 0) return false;
    size_t kept = 0;
    for (const uint32_t edge : work_) {
      if (can_flip(edge)) {
        is_clean = is_clean && !edges_[edge].fixed;
        flip(edge);
      }
      const auto [least, most] = std::minmax({side(start_of(edge)), side(end_of(edge))});
      if (least < 0 && most > 0) work_[kept++] = edge;
    }
    work_.truncate(kept);
  }
  return find_around(from, fix_if_there) != kNoEdge && is_clean;
}

void Triangulation::remove_polygon(uint32_t edge) {
  for (; !edges_[edge].removed; edge = edges_[edge].next) edges_[edge].removed = true;
}

void Triangulation::merge_polygons() {
  by_length_.clear();
  for (auto edge = static_cast<uint32_t>(border_size_); edge < edges_.size(); edge += 2) {
    if (edges_[edge].removed || edges_[edge + 1].removed) continue;
    const MeshPoint along = start_of(edge + 1) - start_of(edge);
    by_length_.add(uint64_t{~std::bit_cast<uint32_t>(static_cast<float>(dot(along, along)))} << 32 |
                   edge);
  }
  std::ranges::sort(by_length_);
  const auto stays_convex = [&](uint32_t before, uint32_t after) {
    const MeshPoint in = start_of(after) - start_of(before);
    const MeshPoint out = end_of(after) - start_of(after);
    return cross(in, out) > 0 || (cross(in, out) == 0 && dot(in, out) >= 0);
  };
  for (const uint64_t entry : by_length_) {
    const auto edge = static_cast<uint32_t>(entry);
    const Edge own = edges_[edge];
    const Edge twin = edges_[edge + 1];
    if (!stays_convex(own.previous, twin.next) || !stays_convex(twin.previous, own.next)) continue;
    chain(own.previous, twin.next);
    chain(twin.previous, own.next);
    edges_[edge].removed = edges_[edge + 1].removed = true;
  }
}

}  // namespace pf::rt
