#include "compiler/geometry/assemble.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "compiler/geometry/steps.hpp"
#include "compiler/geometry/triangulate.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

using Face = MeshMap::Face;

void rename_vertices(MeshMap& map, const std::vector<uint32_t>& names) {
  for (Face& face : map.faces) {
    for (MeshMap::Side& side : face.sides) side.vertex = names[side.vertex];
    std::vector<MeshMap::Side> kept;
    for (size_t i = 0; i < face.sides.size(); ++i) {
      if (face.sides[i].vertex != end_of(face, i)) kept.push_back(face.sides[i]);
    }
    face.sides = std::move(kept);
  }
}

void weld_equal_vertices(MeshMap& map) {
  std::map<std::tuple<int32_t, int32_t, double>, uint32_t> first;
  std::vector<uint32_t> names;
  for (const MeshMap::Point& vertex : map.vertices) {
    const auto own = static_cast<uint32_t>(names.size());
    names.push_back(first.try_emplace({vertex.x, vertex.y, vertex.height}, own).first->second);
  }
  rename_vertices(map, names);
}

// How far a vertex that is on a side as seen from above is over or under it.
double rise_from(const MeshMap& map, const SidePlace& side, uint32_t vertex) {
  const MeshMap::Point& own = map.vertices[vertex];
  return std::abs(own.height - nearest_on_side(map, side, point_of(own)).height);
}

// A face with no ground is dropped, and its neighbours are joined as at a seam. That suits a low
// riser, and a baker's sliver along the edge of other faces. Any other is a wall.
void refuse_upright_faces(const MeshMap& map, const SeamRules& rules) {
  const auto has_ground = [&](const Face& face) { return signed_area(outline_of(map, face)) > 0; };
  std::vector<bool> is_on_ground(map.vertices.size());
  for (const Face& face : map.faces) {
    if (!has_ground(face)) continue;
    for (const MeshMap::Side& side : face.sides) is_on_ground[side.vertex] = true;
  }
  const double highest = rules.climb + rules.weld_steps / map.steps_per_unit;
  for (const Face& face : map.faces) {
    if (face.sides.empty() || has_ground(face)) continue;
    const auto [least, most] = std::ranges::minmax(face.sides, {}, [&](MeshMap::Side side) {
      return std::pair(map.vertices[side.vertex].x, map.vertices[side.vertex].y);
    });
    for (size_t side = 0; side < face.sides.size(); ++side) {
      const uint32_t vertex = face.sides[side].vertex;
      const MeshMap::Point &from = map.vertices[vertex], &to = map.vertices[end_of(face, side)];
      if ((point_of(from) == point_of(to) && std::abs(to.height - from.height) > highest) ||
          (!is_on_ground[vertex] &&
           rise_from(map, {least.vertex, most.vertex}, vertex) > highest)) {
        throw LevelGeometryError(face.source, "stands upright");
      }
    }
  }
}

void orient(const MeshMap& map, Face& face) {
  Outline outline = outline_of(map, face);
  const double area = signed_area(outline);
  if (area < 0) {
    const std::vector<MeshMap::Side> old = face.sides;
    for (size_t i = 0; i < old.size(); ++i) {
      face.sides[old.size() - 1 - i] = {old[(i + 1) % old.size()].vertex, old[i].neighbour};
    }
    std::ranges::reverse(outline);
  }
  if (is_convex(outline)) return;
  const auto triangles = triangulate({&outline, 1});
  double covered = 0;
  double perimeter = 0;
  for (const Outline& triangle : triangles.value_or(std::vector<Outline>())) {
    covered += signed_area(triangle);
  }
  for (size_t i = 1; i < outline.size(); ++i) perimeter += length(outline[i] - outline[i - 1]);
  if (!triangles || std::abs(covered - std::abs(area)) > 4 * perimeter) {
    throw FaceError(face.source, "crosses itself; list its vertices in order round it");
  }
}

void drop_groundless_faces(MeshMap& map) {
  std::erase_if(map.faces,
                [&](const Face& face) { return signed_area(outline_of(map, face)) <= 0; });
}

// The sides that are not marked as walls, and that no other side runs back along.
std::vector<SidePlace> unmatched_sides(const MeshMap& map) {
  const std::vector<SidePlace> all = sides_marked(map, kAnyNeighbour);
  std::vector<SidePlace> unmatched;
  std::ranges::copy_if(all, std::back_inserter(unmatched), [&](const SidePlace& side) {
    return sides_between(all, side.to, side.from).empty();
  });
  return unmatched;
}

// Vertices at the top and foot of a step stay two, but are brought in line.
void weld_seam_vertices(MeshMap& map, const SeamRules& rules, Tally& gaps) {
  const std::vector<PointIndex::Item> ends = ends_of(map, unmatched_sides(map));
  const PointIndex index(ends);
  std::vector<uint32_t> names(map.vertices.size());
  std::iota(names.begin(), names.end(), 0);
  for (const auto& [at, vertex] : ends) {
    if (names[vertex] != vertex) continue;
    const MeshMap::Point own = map.vertices[vertex];
    for (const PointIndex::Item& item : index.near(at, at, rules.weld_steps)) {
      if (item.id <= vertex) continue;
      MeshMap::Point& other = map.vertices[item.id];
      const double rise = std::abs(other.height - own.height);
      if (rise * map.steps_per_unit <= rules.weld_steps) {
        names[item.id] = vertex;
        gaps.add(length(RealPoint{length(item.at - at) / map.steps_per_unit, rise}), own);
      } else if (rise <= rules.highest_step() * kClimbSlack) {
        other = {own.x, own.y, other.height};
      }
    }
  }
  rename_vertices(map, names);
}

void split_at_t_junctions(MeshMap& map, double weld, Tally& gaps) {
  std::vector<SidePlace> seams = unmatched_sides(map);
  const PointIndex index(ends_of(map, seams));
  // Later sides first, so that inserting does not move the ones still to come.
  std::ranges::sort(seams, std::greater(),
                    [](const SidePlace& seam) { return std::pair(seam.face, seam.side); });
  for (const SidePlace& seam : seams) {
    std::vector<MeshMap::Side>& sides = map.faces[seam.face].sides;
    auto place = sides.begin() + seam.side;
    const MeshPoint from = point_of(map.vertices[seam.from]);
    const MeshPoint to = point_of(map.vertices[seam.to]);
    for (const PointIndex::Item& item : index.along(from, to, weld)) {
      const double rise = rise_from(map, seam, item.id) * map.steps_per_unit;
      if (rise > weld) continue;
      place = sides.insert(place + 1, {item.id, kAnyNeighbour});
      const double gap =
          length(RealPoint{distance_to_segment(real(from), real(to), real(item.at)), rise});
      if (gap > 1) gaps.add(gap / map.steps_per_unit, map.vertices[item.id]);
    }
  }
}

void split_into_triangles(const MeshMap& map, const Face& face, std::vector<Face>& faces) {
  const Outline outline = outline_of(map, face);
  std::multimap<std::pair<int32_t, int32_t>, size_t> sides_from;
  for (size_t i = 0; i < outline.size(); ++i) sides_from.insert({{outline[i].x, outline[i].y}, i});
  const auto side_between = [&](MeshPoint from, MeshPoint to) {
    const auto [first, last] = sides_from.equal_range({from.x, from.y});
    for (auto side = first; side != last; ++side) {
      if (outline[(side->second + 1) % outline.size()] == to) return face.sides[side->second];
    }
    return MeshMap::Side{face.sides[first->second].vertex, kAnyNeighbour};
  };
  const auto triangles = triangulate({&outline, 1});
  if (!triangles) throw FaceError(face.source, "is too thin to weld to its neighbours; remove it");
  for (const Outline& three : *triangles) {
    faces.push_back({{side_between(three[0], three[1]), side_between(three[1], three[2]),
                      side_between(three[2], three[0])},
                     face.source});
  }
}

void make_faces_convex(MeshMap& map) {
  for (Face& face : std::exchange(map.faces, {})) {
    if (is_convex(outline_of(map, face))) {
      map.faces.push_back(std::move(face));
    } else {
      split_into_triangles(map, face, map.faces);
    }
  }
}

double mean_height(const MeshMap& map, uint32_t face) {
  double sum = 0;
  for (const MeshMap::Side& side : map.faces[face].sides) sum += map.vertices[side.vertex].height;
  return sum / static_cast<double>(map.faces[face].sides.size());
}

// Pairs sides that run one way along an edge with sides that run back. There are several where a
// baker has repeated a face, or given a vertex the height of another floor. The faces that are
// nearest in height belong together.
void join_sides(MeshMap& map, std::span<const SidePlace> forth, std::span<const SidePlace> back) {
  const auto neighbour_of = [&](const SidePlace& side) -> uint32_t& {
    return map.faces[side.face].sides[side.side].neighbour;
  };
  std::vector<std::tuple<double, SidePlace, SidePlace>> pairs;
  for (const SidePlace& own : forth) {
    for (const SidePlace& other : back) {
      pairs.emplace_back(std::abs(mean_height(map, own.face) - mean_height(map, other.face)), own,
                         other);
    }
  }
  std::ranges::sort(pairs);
  for (const auto& [rise, own, other] : pairs) {
    if (neighbour_of(own) != kAnyNeighbour || neighbour_of(other) != kAnyNeighbour) continue;
    neighbour_of(own) = other.face;
    neighbour_of(other) = own.face;
  }
}

void join_faces(MeshMap& map, std::span<const Step> steps) {
  const std::vector<SidePlace> sides = sides_marked(map, kAnyNeighbour);
  for (std::span<const SidePlace> rest = sides; !rest.empty();) {
    const SidePlace& side = rest.front();
    const auto forth = sides_between(rest, side.from, side.to);
    if (side.from < side.to) join_sides(map, forth, sides_between(rest, side.to, side.from));
    rest = rest.subspan(forth.size());
  }
  for (const auto& [pair] : steps) {
    join_sides(map, sides_between(sides, pair[0].from, pair[0].to),
               sides_between(sides, pair[1].from, pair[1].to));
  }
  for (const SidePlace& side : sides_marked(map, kAnyNeighbour)) {
    map.faces[side.face].sides[side.side].neighbour = MeshMap::kWall;
  }
}

void drop_unused_vertices(MeshMap& map) {
  const std::vector<MeshMap::Point> old = std::exchange(map.vertices, {});
  std::vector<uint32_t> names(old.size(), UINT32_MAX);
  for (const Face& face : map.faces) {
    for (const MeshMap::Side& side : face.sides) {
      if (names[side.vertex] != UINT32_MAX) continue;
      names[side.vertex] = static_cast<uint32_t>(map.vertices.size());
      map.vertices.push_back(old[side.vertex]);
    }
  }
  rename_vertices(map, names);
}

}  // namespace

MeshMap assemble_mesh(MeshMap loose, const SeamRules& rules, JoinedSeams& joined) {
  weld_equal_vertices(loose);
  for (Face& face : loose.faces) orient(loose, face);
  if (!rules.is_baked) refuse_upright_faces(loose, rules);
  drop_groundless_faces(loose);
  weld_seam_vertices(loose, rules, joined.gaps);
  drop_groundless_faces(loose);
  split_at_t_junctions(loose, rules.weld_steps, joined.gaps);
  const std::vector<Step> steps =
      split_at_steps(loose, unmatched_sides(loose), rules, joined.steps);
  make_faces_convex(loose);
  join_faces(loose, steps);
  drop_unused_vertices(loose);
  return loose;
}

MeshMap assemble_mesh(MeshMap loose, const SeamRules& rules) {
  JoinedSeams joined;
  return assemble_mesh(std::move(loose), rules, joined);
}

void add_loose_face(MeshMap& loose, const Outline& outline, uint32_t source) {
  Face& face = loose.faces.emplace_back(Face{.source = source});
  for (const MeshPoint point : outline) {
    face.sides.push_back({static_cast<uint32_t>(loose.vertices.size()), kAnyNeighbour});
    loose.vertices.push_back({point.x, point.y, 0});
  }
}

void add_loose_parts(MeshMap& loose, const rt::MeshView& mesh, uint32_t face,
                     std::span<const Outline> parts) {
  const size_t first = loose.vertices.size();
  for (const Outline& part : parts) add_loose_face(loose, part, mesh.faces[face].source);
  for (MeshMap::Point& vertex : std::span(loose.vertices).subspan(first)) {
    vertex.height = height_at(mesh, {point_of(vertex), face});
  }
}

}  // namespace pf::compiler
