// Each wall casts a margin over the faces that can be reached from it within that margin, and each
// face is clipped by its own margins. Floors above and below never meet.
#include "compiler/geometry/shrink.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/clip.hpp"
#include "compiler/geometry/mesh_tables.hpp"
#include "compiler/geometry/triangulate.hpp"
#include "runtime/mesh/cones.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

// The cosine of a little over 22.5 degrees: a right angle is rounded in four steps.
constexpr double kArcStep = 0.9238;
// Neighbours round the point where a margin crosses their edge each in its own way.
constexpr double kWeldSteps = 16;
constexpr double kSinkSteps = 4;

RealPoint unit(RealPoint step) { return step * (1 / length(step)); }
RealPoint to_the_left(MeshPoint step) { return unit(real(MeshPoint{-step.y, step.x})); }

// Adds the corners of a polygon round the unit circle, clockwise between two of its tangents.
// Halving needs only square roots, which unlike sines are the same on every platform.
void add_arc(RealPoint from, RealPoint to, std::vector<RealPoint>& arc) {
  if (dot(from, to) >= kArcStep) {
    arc.push_back((from + to) * (1 / (1 + dot(from, to))));
    return;
  }
  const RealPoint middle = unit({from.y - to.y, to.x - from.x});
  add_arc(from, middle, arc);
  add_arc(middle, to, arc);
}

// The margin's corners round the vertex that the wall `out` leaves; none unless it is reflex.
Outline rounding_before(const rt::MeshView& mesh, uint32_t out, double radius) {
  if (mesh.edges[out].vertex >= mesh.first_link_end()) return {};
  const MeshPoint wall_in = wedge_at(mesh, last_edge_around(mesh, out, true)).left;
  std::vector<RealPoint> arc;
  add_arc(to_the_left(-wall_in), to_the_left(wedge_at(mesh, out).right), arc);
  Outline corners;
  for (const RealPoint step : arc) {
    corners.push_back(rounded(real(mesh.edges[out].from) + step * radius));
  }
  return corners;
}

// The strip beside a wall, and the rounding at its end.
Outline margin_of(const rt::MeshView& mesh, uint32_t wall, double radius) {
  const MeshPoint from = mesh.edges[wall].from;
  const MeshPoint to = mesh.end_of(mesh.edges[wall]);
  const RealPoint offset = to_the_left(to - from) * radius;
  const Outline before = rounding_before(mesh, wall, radius);
  const Outline after =
      rounding_before(mesh, last_edge_around(mesh, mesh.edges[wall].next, false), radius);
  Outline margin{from, to};
  if (after.empty()) margin.push_back(rounded(real(to) + offset));
  margin.insert(margin.end(), after.rbegin(), after.rend());
  margin.push_back(before.empty() ? rounded(real(from) + offset) : before.back());
  return margin;
}

double distance_to(const rt::MeshView& mesh, const rt::MeshEdge& edge, MeshPoint point) {
  return length(nearest_on_segment(real(edge.from), real(mesh.end_of(edge)), real(point)) -
                real(point));
}

std::vector<std::vector<Outline>> margins_by_face(const rt::MeshView& mesh, double radius) {
  std::vector<std::vector<Outline>> margins(mesh.face_count());
  std::vector<uint32_t> last_wall(mesh.face_count(), rt::kNoEdge);
  for (uint32_t wall = 0; wall < mesh.edges.size(); ++wall) {
    const rt::MeshEdge& own = mesh.edges[wall];
    if (own.twin != rt::kNoEdge) continue;
    const Outline margin = margin_of(mesh, wall, radius);
    last_wall[own.face] = wall;
    for (std::vector<uint32_t> todo{own.face}; !todo.empty();) {
      const uint32_t face = todo.back();
      todo.pop_back();
      margins[face].push_back(margin);
      for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
        if (edge.twin == rt::kNoEdge || last_wall[edge.beyond] == wall) continue;
        const double gap = std::min(
            {distance_to(mesh, own, edge.from), distance_to(mesh, own, mesh.end_of(edge)),
             distance_to(mesh, edge, own.from), distance_to(mesh, edge, mesh.end_of(own))});
        if (gap > 1.02 * radius + kWeldSteps) continue;
        todo.push_back(edge.beyond);
        last_wall[todo.back()] = wall;
      }
    }
  }
  return margins;
}

std::vector<Outline> remains_of(const rt::MeshView& mesh, uint32_t face,
                                const std::vector<Outline>& margins) {
  std::vector<Outline> whole(1);
  for (const rt::MeshEdge& edge : mesh.edges_of(face)) whole[0].push_back(edge.from);
  if (margins.empty()) return whole;
  auto triangles = triangulate(difference(whole, margins));
  if (!triangles) {
    throw FaceError(mesh.faces[face].source, "cannot be shrunk; try a slightly different radius");
  }
  return *std::move(triangles);
}

// A straight margin is cut wherever it passes from face to face, and rounding leaves half of those
// cuts standing proud, where paths would bend. Sinking them into the wall clears the way.
void sink_cuts(MeshMap& map) {
  std::vector<std::vector<uint32_t>> faces_at(map.vertices.size());
  std::vector<std::vector<uint32_t>> walls_to(map.vertices.size());
  std::vector<std::vector<uint32_t>> walls_from(map.vertices.size());
  for (uint32_t face = 0; face < map.faces.size(); ++face) {
    const auto& sides = map.faces[face].sides;
    for (size_t i = 0; i < sides.size(); ++i) {
      const uint32_t end = sides[(i + 1) % sides.size()].vertex;
      faces_at[end].push_back(face);
      if (sides[i].neighbour != MeshMap::kWall) continue;
      walls_to[sides[i].vertex].push_back(end);
      walls_from[end].push_back(sides[i].vertex);
    }
  }
  const std::vector<MeshMap::Point> old = map.vertices;
  for (uint32_t vertex = 0; vertex < old.size(); ++vertex) {
    if (walls_to[vertex].size() != 1) continue;
    const MeshPoint at = point_of(old[vertex]);
    const MeshPoint from = point_of(old[walls_from[vertex][0]]);
    const MeshPoint to = point_of(old[walls_to[vertex][0]]);
    if (length(nearest_on_segment(real(from), real(to), real(at)) - real(at)) > 2) continue;
    const MeshPoint sunk = rounded(real(at) - to_the_left(to - from) * kSinkSteps);
    map.vertices[vertex] = {sunk.x, sunk.y, old[vertex].height};
    const bool stays_convex = std::ranges::all_of(faces_at[vertex], [&](uint32_t face) {
      return is_convex(outline_of(map, map.faces[face]));
    });
    if (!stays_convex) map.vertices[vertex] = old[vertex];
  }
}

void move_links(const std::vector<MeshMap::Link>& links, double reach, MeshMap& shrunk) {
  const MeshTables tables(shrunk);
  const auto move = [&](pf_position& end) {
    const rt::MeshSpots spots = rt::nearest_spots(tables.view(), end, reach);
    if (!spots.empty()) end = position_of(tables.view(), spots.front());
    return !spots.empty();
  };
  for (MeshMap::Link link : links) {
    if (move(link.from) && move(link.to)) shrunk.links.push_back(link);
  }
}

}  // namespace

MeshMap shrink_mesh(const MeshMap& map, double radius) {
  if (!(radius >= 0)) throw Error(fmt::format("the radius is {}; it must not be negative", radius));
  const double steps = radius * map.steps_per_unit;
  if (steps < kWeldSteps) return map;
  const Error too_large(
      fmt::format("no ground is left for a radius of {}; use a smaller one", radius));
  if (2 * steps > rt::kLatticeSide) throw Error(too_large);

  const MeshTables tables(map);
  const rt::MeshView& mesh = tables.view();
  const std::vector<std::vector<Outline>> margins = margins_by_face(mesh, steps);
  std::vector<std::vector<Outline>> remains(mesh.face_count());
  tbb::parallel_for(0U, mesh.face_count(),
                    [&](uint32_t face) { remains[face] = remains_of(mesh, face, margins[face]); });

  MeshMap loose = mesh_on(mesh.lattice);
  loose.has_heights = map.has_heights;
  loose.up_axis = map.up_axis;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    const size_t first = loose.vertices.size();
    for (const Outline& part : remains[face]) add_loose_face(loose, part, mesh.faces[face].source);
    for (MeshMap::Point& vertex : std::span(loose.vertices).subspan(first)) {
      vertex.height = height_at(mesh, {point_of(vertex), face});
    }
  }
  MeshMap shrunk = assemble_mesh(std::move(loose), kWeldSteps);
  if (shrunk.faces.empty()) throw Error(too_large);
  sink_cuts(shrunk);
  move_links(map.links, 2 * radius, shrunk);
  return shrunk;
}

}  // namespace pf::compiler
