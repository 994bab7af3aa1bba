// Inserts points with Lawson's flips, then forces edges by flipping those in their way (Sloan, "A
// fast algorithm for generating constrained Delaunay triangulations", 1993).
#include "compiler/geometry/triangulate.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "compiler/base/random.hpp"
#include "compiler/geometry/point_index.hpp"

namespace pf::compiler {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
// Clipping rounds its crossings, which can leave a vertex this far on the wrong side of an edge.
constexpr double kRoundingSteps = 1.5;

uint32_t next(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
uint32_t previous(uint32_t edge) { return next(next(edge)); }

// True only if rounding cannot be the cause, so that flipping always ends.
bool surely_in_circle(MeshPoint a, MeshPoint b, MeshPoint c, MeshPoint point) {
  const auto term = [&](MeshPoint own, MeshPoint from, MeshPoint to) {
    return static_cast<double>(dot(own - point, own - point)) *
           static_cast<double>(side_of(point, from, to));
  };
  const double first = term(a, b, c);
  const double second = term(b, c, a);
  const double third = term(c, a, b);
  return first + second + third > 1e-14 * (std::abs(first) + std::abs(second) + std::abs(third));
}

// Along a Z curve, so that each point is inserted near the one before.
bool comes_before(MeshPoint a, MeshPoint b) {
  const auto width = [](int32_t bits) { return std::bit_width(static_cast<uint32_t>(bits)); };
  return width(a.x ^ b.x) > width(a.y ^ b.y) ? a.x < b.x : a.y < b.y;
}

class Triangulation {
 public:
  explicit Triangulation(const std::vector<MeshPoint>& points) : points_(points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &MeshPoint::x);
    const auto [low, high] = std::ranges::minmax(points, {}, &MeshPoint::y);
    const auto box = static_cast<uint32_t>(points.size());
    points_.insert(points_.end(), {{left.x - 1, low.y - 1},
                                   {right.x + 1, low.y - 1},
                                   {right.x + 1, high.y + 1},
                                   {left.x - 1, high.y + 1}});
    leaving_.resize(points_.size());
    edges_ = {{box, kNone}, {box + 1, kNone}, {box + 2, 3},
              {box, 2},     {box + 2, kNone}, {box + 3, kNone}};
    for (uint32_t vertex = 0; vertex < box; ++vertex) insert(vertex);
  }

  // No vertex may lie between the two. False if an edge forced earlier crosses this one.
  bool force(uint32_t from, uint32_t to) {
    const auto side = [&](uint32_t edge) { return side_of(points_[from], points_[to], at(edge)); };
    uint32_t edge = leaving_[from];
    while (side(next(edge)) > 0 || side(previous(edge)) <= 0) edge = edges_[previous(edge)].twin;
    std::deque<std::pair<uint32_t, uint32_t>> in_the_way;
    for (edge = next(edge); edges_[edge].vertex != to;) {
      if (edges_[edge].forced || side(edge) == 0) return false;
      in_the_way.emplace_back(edges_[edge].vertex, edges_[next(edge)].vertex);
      edge = previous(edges_[edge].twin);
      if (side(edge) > 0) edge = previous(edge);
    }
    for (; !in_the_way.empty(); in_the_way.pop_front()) {
      edge = find(in_the_way.front().first, in_the_way.front().second);
      if (can_flip(edge)) flip(edge);
      if (std::min(side(edge), side(next(edge))) < 0 &&
          std::max(side(edge), side(next(edge))) > 0) {
        in_the_way.emplace_back(edges_[edge].vertex, edges_[next(edge)].vertex);
      }
    }
    Edge& own = edges_[find(from, to)];
    own.forced = edges_[own.twin].forced = true;
    ++own.winding;
    --edges_[own.twin].winding;
    return true;
  }

  std::vector<Outline> finish() {
    for (uint32_t edge = 0; edge < edges_.size(); ++edge) suspects_.push_back(edge);
    restore_delaunay();
    const auto outside =
        static_cast<uint32_t>(std::ranges::find(edges_, kNone, &Edge::twin) - edges_.begin());
    std::vector<std::optional<int32_t>> windings(edges_.size() / 3);
    windings[outside / 3] = 0;
    std::vector<Outline> triangles;
    for (std::vector<uint32_t> todo{outside / 3}; !todo.empty();) {
      const uint32_t first = todo.back() * 3;
      todo.pop_back();
      if (*windings[first / 3] > 0) triangles.push_back({at(first), at(first + 1), at(first + 2)});
      for (const Edge& edge : std::span(edges_).subspan(first, 3)) {
        if (edge.twin == kNone || windings[edge.twin / 3]) continue;
        windings[edge.twin / 3] = *windings[first / 3] - edge.winding;
        todo.push_back(edge.twin / 3);
      }
    }
    return triangles;
  }

 private:
  struct Edge {
    uint32_t vertex;
    uint32_t twin;
    int32_t winding = 0;  // How many more outlines run along it than against it.
    bool forced = false;
  };

  MeshPoint at(uint32_t edge) const { return points_[edges_[edge].vertex]; }

  uint32_t find(uint32_t from, uint32_t to) const {
    // The box's corners, which come last, have no full circle of edges.
    uint32_t edge = leaving_[std::min(from, to)];
    while (edges_[next(edge)].vertex != std::max(from, to)) edge = edges_[previous(edge)].twin;
    return from < to ? edge : edges_[edge].twin;
  }

  void place(uint32_t slot, const Edge& edge) {
    edges_[slot] = edge;
    leaving_[edge.vertex] = slot;
    if (edge.twin != kNone) edges_[edge.twin].twin = slot;
  }

  bool can_flip(uint32_t edge) const {
    const MeshPoint near = at(previous(edge));
    const MeshPoint far = at(previous(edges_[edge].twin));
    return side_of(near, far, at(edge)) < 0 && side_of(near, far, at(next(edge))) > 0;
  }

  void flip(uint32_t edge) {
    const uint32_t twin = edges_[edge].twin;
    const Edge ring[] = {edges_[previous(edge)], edges_[next(twin)], edges_[previous(twin)],
                         edges_[next(edge)]};
    place(next(edge), ring[0]);
    place(previous(edge), ring[1]);
    place(next(twin), ring[2]);
    place(previous(twin), ring[3]);
    edges_[edge].vertex = ring[2].vertex;
    edges_[twin].vertex = ring[0].vertex;
  }

  void restore_delaunay() {
    while (!suspects_.empty()) {
      const uint32_t edge = suspects_.back();
      const uint32_t twin = edges_[edge].twin;
      suspects_.pop_back();
      if (twin == kNone || edges_[edge].forced || !can_flip(edge)) continue;
      if (!surely_in_circle(at(edge), at(next(edge)), at(previous(edge)), at(previous(twin)))) {
        continue;
      }
      flip_and_suspect(edge);
    }
  }

  void flip_and_suspect(uint32_t edge) {
    const uint32_t twin = edges_[edge].twin;
    flip(edge);
    suspects_.insert(suspects_.end(), {next(edge), previous(edge), next(twin), previous(twin)});
  }

  // Trying the sides in a random order keeps the walk from going round in a circle.
  uint32_t triangle_at(MeshPoint point) {
    auto edge = static_cast<uint32_t>(edges_.size() - 1);
    for (uint32_t passed = 0; passed < 3;) {
      const bool beyond = side_of(at(edge), at(next(edge)), point) < 0;
      edge = beyond ? edges_[edge].twin / 3 * 3 + random_.below(3) : next(edge);
      passed = beyond ? 0 : passed + 1;
    }
    return edge / 3 * 3;
  }

  void insert(uint32_t vertex) {
    const uint32_t first = triangle_at(points_[vertex]);
    const auto added = static_cast<uint32_t>(edges_.size());
    const Edge old[] = {edges_[first], edges_[first + 1], edges_[first + 2]};
    const uint32_t slots[] = {first, added, added + 3};
    edges_.resize(added + 6);
    for (uint32_t i = 0; i < 3; ++i) {
      place(slots[i], old[i]);
      place(slots[i] + 1, {old[(i + 1) % 3].vertex, slots[(i + 1) % 3] + 2});
      place(slots[i] + 2, {vertex, slots[(i + 2) % 3] + 1});
      suspects_.push_back(slots[i]);
    }
    for (const uint32_t edge : slots) {
      if (side_of(at(edge), at(edge + 1), at(edge + 2)) == 0) flip_and_suspect(edge);
    }
    restore_delaunay();
  }

  std::vector<MeshPoint> points_;
  std::vector<Edge> edges_;  // Three a triangle.
  std::vector<uint32_t> leaving_;
  std::vector<uint32_t> suspects_;
  Random random_{0};
};

}  // namespace

std::optional<std::vector<Outline>> triangulate(std::span<const Outline> outlines) {
  std::vector<MeshPoint> points;
  for (const Outline& outline : outlines)
    points.insert(points.end(), outline.begin(), outline.end());
  if (points.empty()) return std::vector<Outline>();
  std::ranges::sort(points, comes_before);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  const auto vertex_at = [&](MeshPoint point) {
    return static_cast<uint32_t>(std::ranges::lower_bound(points, point, comes_before) -
                                 points.begin());
  };
  std::vector<PointIndex::Item> items;
  items.reserve(points.size());
  for (uint32_t vertex = 0; vertex < points.size(); ++vertex) {
    items.push_back({points[vertex], vertex});
  }
  const PointIndex index(std::move(items));

  Triangulation triangulation(points);
  for (const Outline& outline : outlines) {
    for (size_t i = 0; i < outline.size(); ++i) {
      const MeshPoint end = outline[(i + 1) % outline.size()];
      std::vector<PointIndex::Item> stops = index.along(outline[i], end, kRoundingSteps);
      stops.push_back({end, vertex_at(end)});
      uint32_t from = vertex_at(outline[i]);
      for (const PointIndex::Item& stop : stops) {
        if (from != stop.id && !triangulation.force(from, stop.id)) return std::nullopt;
        from = stop.id;
      }
    }
  }
  return triangulation.finish();
}

}  // namespace pf::compiler
