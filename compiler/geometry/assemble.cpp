#include "compiler/geometry/assemble.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "compiler/geometry/point_index.hpp"
#include "compiler/geometry/triangulate.hpp"

namespace pf::compiler {
namespace {

using Face = MeshMap::Face;

// A vertex in the middle of a side may be off its height by this much of the way to its nearer
// end, since the tiles on either side of a seam each approximate the ground.
constexpr double kSeamSlope = 0.1;

uint32_t end_of(const Face& face, size_t side) {
  return face.sides[(side + 1) % face.sides.size()].vertex;
}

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

// Whether a vertex that is on a side as seen from above is on its floor too.
bool is_level_with(const MeshMap& map, uint32_t from, uint32_t to, uint32_t vertex, double weld) {
  const MeshMap::Point &a = map.vertices[from], &b = map.vertices[to], &own = map.vertices[vertex];
  const double before = length(point_of(own) - point_of(a));
  const double after = length(point_of(b) - point_of(own));
  const double height = a.height + (b.height - a.height) * before / std::max(before + after, 1.0);
  return std::abs(own.height - height) * map.steps_per_unit <=
         weld + kSeamSlope * std::min(before, after);
}

// A face with no ground is dropped, and its neighbours are joined as at a seam.
void check_flat_face(const MeshMap& map, const Face& face, double weld) {
  if (face.sides.empty()) return;
  const auto [least, most] = std::ranges::minmax(face.sides, {}, [&](MeshMap::Side side) {
    return std::pair(map.vertices[side.vertex].x, map.vertices[side.vertex].y);
  });
  for (const MeshMap::Side& side : face.sides) {
    if (is_level_with(map, least.vertex, most.vertex, side.vertex, weld)) continue;
    throw FaceError(face.source, "stands upright, so it has no ground; remove it or slope it");
  }
}

void orient(const MeshMap& map, Face& face, double weld) {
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
  if (area == 0) check_flat_face(map, face, weld);
}

void drop_groundless_faces(MeshMap& map) {
  std::erase_if(map.faces,
                [&](const Face& face) { return signed_area(outline_of(map, face)) <= 0; });
}

struct SidePlace {
  uint32_t from, to, face, side;

  friend auto operator<=>(const SidePlace&, const SidePlace&) = default;
};

// The sides that are not marked as walls, in order of their ends.
class JoinableSides {
 public:
  explicit JoinableSides(const MeshMap& map) {
    for (uint32_t face = 0; face < map.faces.size(); ++face) {
      const Face& own = map.faces[face];
      for (uint32_t side = 0; side < own.sides.size(); ++side) {
        if (own.sides[side].neighbour == MeshMap::kWall) continue;
        sides_.push_back({own.sides[side].vertex, end_of(own, side), face, side});
      }
    }
    std::ranges::sort(sides_);
  }

  const std::vector<SidePlace>& all() const { return sides_; }
  const SidePlace* opposite(const SidePlace& side) const {
    const auto found = std::ranges::lower_bound(sides_, SidePlace{side.to, side.from, 0, 0});
    const bool matches = found != sides_.end() && found->from == side.to && found->to == side.from;
    return matches ? &*found : nullptr;
  }
  std::vector<SidePlace> unmatched() const {
    std::vector<SidePlace> sides = sides_;
    std::erase_if(sides, [&](const SidePlace& side) { return opposite(side) != nullptr; });
    return sides;
  }

 private:
  std::vector<SidePlace> sides_;
};

std::vector<PointIndex::Item> ends_of(const MeshMap& map, const std::vector<SidePlace>& sides) {
  std::vector<bool> is_end(map.vertices.size());
  for (const SidePlace& side : sides) is_end[side.from] = is_end[side.to] = true;
  std::vector<PointIndex::Item> ends;
  for (uint32_t vertex = 0; vertex < is_end.size(); ++vertex) {
    if (is_end[vertex]) ends.push_back({point_of(map.vertices[vertex]), vertex});
  }
  return ends;
}

void weld_seam_vertices(MeshMap& map, double weld) {
  const std::vector<PointIndex::Item> ends = ends_of(map, JoinableSides(map).unmatched());
  const PointIndex index(ends);
  std::vector<uint32_t> names(map.vertices.size());
  std::iota(names.begin(), names.end(), 0);
  for (const auto& [at, vertex] : ends) {
    if (names[vertex] != vertex) continue;
    for (const PointIndex::Item& other : index.near(at, at, weld)) {
      const double rise = std::abs(map.vertices[other.id].height - map.vertices[vertex].height);
      if (other.id > vertex && rise * map.steps_per_unit <= weld) names[other.id] = vertex;
    }
  }
  rename_vertices(map, names);
}

void split_at_t_junctions(MeshMap& map, double weld) {
  std::vector<SidePlace> seams = JoinableSides(map).unmatched();
  const PointIndex index(ends_of(map, seams));
  // Later sides first, so that inserting does not move the ones still to come.
  std::ranges::sort(seams, std::greater(),
                    [](const SidePlace& seam) { return std::pair(seam.face, seam.side); });
  for (const SidePlace& seam : seams) {
    std::vector<MeshMap::Side>& sides = map.faces[seam.face].sides;
    auto place = sides.begin() + seam.side;
    for (const PointIndex::Item& item :
         index.along(point_of(map.vertices[seam.from]), point_of(map.vertices[seam.to]), weld)) {
      if (!is_level_with(map, seam.from, seam.to, item.id, weld)) continue;
      place = sides.insert(place + 1, {item.id, kAnyNeighbour});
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

void join_faces(MeshMap& map) {
  const JoinableSides sides(map);
  const SidePlace* before = nullptr;
  for (const SidePlace& side : sides.all()) {
    if (before != nullptr && before->from == side.from && before->to == side.to) {
      throw FaceError(map.faces[side.face].source,
                      "lies on face " + std::to_string(map.faces[before->face].source) +
                          ", on the same side of an edge that they share; remove one of them");
    }
    const SidePlace* opposite = sides.opposite(side);
    map.faces[side.face].sides[side.side].neighbour =
        opposite != nullptr ? opposite->face : MeshMap::kWall;
    before = &side;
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

MeshMap assemble_mesh(MeshMap loose, double weld_steps) {
  weld_equal_vertices(loose);
  for (Face& face : loose.faces) orient(loose, face, weld_steps);
  drop_groundless_faces(loose);
  weld_seam_vertices(loose, weld_steps);
  drop_groundless_faces(loose);
  split_at_t_junctions(loose, weld_steps);
  make_faces_convex(loose);
  join_faces(loose);
  drop_unused_vertices(loose);
  return loose;
}

void add_loose_face(MeshMap& loose, const Outline& outline, uint32_t source) {
  Face& face = loose.faces.emplace_back(Face{.source = source});
  for (const MeshPoint point : outline) {
    face.sides.push_back({static_cast<uint32_t>(loose.vertices.size()), kAnyNeighbour});
    loose.vertices.push_back({point.x, point.y, 0});
  }
}

}  // namespace pf::compiler
