// A baked navmesh and a level's geometry both have faces that overlap at nearly one height, but in
// different ways. A baker repeats a face, or lets two lap over each other, within one sheet of
// ground. In a level, one object stands on another, or a surface folds back all round a solid.
#include "compiler/geometry/navmesh.hpp"

#include <fmt/core.h>

#include <map>

#include "compiler/base/disjoint_sets.hpp"
#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/overlaps.hpp"
#include "compiler/geometry/sides.hpp"

namespace pf::compiler {
namespace {

// These suit a person, in metres.
constexpr double kDefaultClimb = 0.25;
constexpr double kDefaultTileClimb = 1;
constexpr double kWidestCrack = 0.05;

// Faces that are joined, or that share a vertex, are one object.
DisjointSets find_objects(const MeshMap& map) {
  DisjointSets objects(map.faces.size());
  std::vector<uint32_t> face_at(map.vertices.size(), MeshMap::kWall);
  for (uint32_t face = 0; face < map.faces.size(); ++face) {
    for (const MeshMap::Side& side : map.faces[face].sides) {
      for (const uint32_t other : {side.neighbour, std::exchange(face_at[side.vertex], face)}) {
        if (other != MeshMap::kWall) objects.join(face, other);
      }
    }
  }
  return objects;
}

// Throws if an object touches another's ground in one place, and rises clear of it in another.
void refuse_standing_objects(const MeshMap& map, const MeshTables& tables,
                             std::span<const Overlap> overlaps, double touch) {
  struct Contact {
    const Overlap* touching = nullptr;
    bool rises = false;
  };
  DisjointSets objects = find_objects(map);
  std::map<std::pair<uint32_t, uint32_t>, Contact> contacts;
  for (const Overlap& overlap : overlaps) {
    const uint32_t first = objects.find(tables.place_in_map(overlap.faces[0]));
    const uint32_t second = objects.find(tables.place_in_map(overlap.faces[1]));
    if (first == second) continue;
    Contact& contact = contacts[std::minmax(first, second)];
    if (overlap.least_apart <= touch) contact.touching = &overlap;
    contact.rises = contact.rises || overlap.most_apart > 2 * touch;
    if (contact.touching == nullptr || !contact.rises) continue;
    const auto source = [&](size_t i) {
      return tables.view().faces[contact.touching->faces[i]].source;
    };
    throw LevelGeometryError(
        source(1),
        fmt::format("and face {} are parts of objects that stand one on the other", source(0)));
  }
}

// At a fold, two faces leave one edge on the same side. A baker's folds are few and scattered, but
// those of a solid make a loop: its outline as seen from above.
void refuse_solids(const MeshMap& map, const MeshTables& tables, std::span<const Overlap> overlaps,
                   double touch) {
  std::set<std::pair<uint32_t, uint32_t>> folds;
  DisjointSets chains(map.vertices.size());
  for (const Overlap& overlap : overlaps) {
    if (overlap.most_apart <= touch || overlap.least_apart > touch) continue;
    const MeshMap::Face& first = map.faces[tables.place_in_map(overlap.faces[0])];
    const MeshMap::Face& second = map.faces[tables.place_in_map(overlap.faces[1])];
    for (size_t side = 0; side < first.sides.size(); ++side) {
      const uint32_t from = first.sides[side].vertex;
      const uint32_t to = end_of(first, side);
      const auto same = std::ranges::find(second.sides, from, &MeshMap::Side::vertex);
      if (same == second.sides.end() || end_of(second, same - second.sides.begin()) != to) continue;
      if (!folds.insert(std::minmax(from, to)).second) continue;
      if (chains.find(from) == chains.find(to)) {
        throw LevelGeometryError(
            second.source, fmt::format("and face {} enclose a solid between them", first.source));
      }
      chains.join(from, to);
    }
  }
}

// Leaves the faces loose if it trims any, and returns their source numbers.
std::set<uint32_t> trim_shared_ground(MeshMap& map, const SeamRules& rules) {
  const double touch =
      std::max(std::min(rules.climb, kDefaultClimb), rules.weld_steps / map.steps_per_unit);
  const MeshTables tables(map);
  std::vector<Overlap> overlaps = find_overlaps(tables);
  if (!rules.is_baked) {
    refuse_standing_objects(map, tables, overlaps, touch);
    refuse_solids(map, tables, overlaps, touch);
  }
  std::erase_if(overlaps, [&](const Overlap& overlap) {
    return overlap.least_apart > touch || overlap.most_apart > 4 * touch;
  });
  std::set<uint32_t> trimmed;
  for (const Overlap& overlap : overlaps) {
    trimmed.insert(tables.view().faces[overlap.faces[1]].source);
  }
  if (!trimmed.empty()) trim_overlaps(map, tables, overlaps);
  return trimmed;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void note(MeshMap& map, const Tally& tally, std::string_view noun,
          fmt::format_string<std::string, double, std::string> text) {
  if (tally.count == 0) return;
  const pf_position at = lattice_of(map).to_source(point_of(tally.at), tally.at.height);
  map.notes.push_back(fmt::format(text, counted(tally.count, noun), std::abs(tally.largest),
                                  fmt::format("{:.7g},{:.7g},{:.7g}", at.x, at.y, at.height)));
}

void warn_of_near_misses(MeshMap& map, const SeamRules& rules) {
  DisjointSets parts(map.faces.size());
  for (uint32_t face = 0; face < map.faces.size(); ++face) {
    for (const MeshMap::Side& side : map.faces[face].sides) {
      if (side.neighbour != MeshMap::kWall) parts.join(face, side.neighbour);
    }
  }
  const std::vector<SidePlace> walls = sides_marked(map, MeshMap::kWall);
  const double reach =
      std::clamp(kWidestCrack * map.steps_per_unit, 2 * rules.weld_steps, 20 * rules.weld_steps);
  // The nearest miss is the one to show, so sizes are tallied as negative.
  Tally cracks;
  Tally ledges;
  for (const FacingSides& facing : find_facing_sides(map, walls, reach)) {
    const SidePlace &first = walls[facing.sides[0]], &second = walls[facing.sides[1]];
    const bool is_parted = parts.find(first.face) != parts.find(second.face);
    const bool is_corner = first.from == second.to || first.to == second.from;
    const MeshMap::Point& at = map.vertices[facing.ends[0]];
    if (facing.least_rise() <= rules.climb && facing.gap_steps > rules.weld_steps) {
      if (is_parted || !is_corner) cracks.add(-facing.gap_steps / map.steps_per_unit, at);
    } else if (is_parted && facing.least_rise() <= std::max(2 * rules.climb, kDefaultTileClimb)) {
      ledges.add(-facing.largest_rise(), at);
    }
  }
  note(map, cracks, "crack",
       "warning: faces nearly meet, but are parted by {}; the narrowest is {:.3g} wide, at {}; "
       "close it in the source if agents should cross");
  note(map, ledges, "step",
       "warning: parts of the mesh nearly meet, but not at {}; the lowest is {:.3g} high, at {}; "
       "a larger --climb joins them");
}

}  // namespace

MeshMap assemble_baked_mesh(MeshMap loose, SeamRules rules) {
  rules.is_baked = true;
  loose.has_heights = true;
  MeshMap map = assemble_mesh(std::move(loose), rules);
  if (map.faces.empty()) return map;
  rules.trimmed = trim_shared_ground(map, rules);
  return rules.trimmed.empty() ? map : assemble_mesh(std::move(map), rules);
}

MeshMap assemble_navmesh(MeshMap loose, double weld_steps, std::optional<double> climb) {
  if (climb && !(*climb >= 0)) {
    throw Error(fmt::format("the climb is {}; it must not be negative", *climb));
  }
  SeamRules rules{weld_steps, climb.value_or(kDefaultClimb), climb.value_or(kDefaultTileClimb)};
  loose.has_heights = true;
  JoinedSeams joined;
  MeshMap map = assemble_mesh(std::move(loose), rules, joined);
  if (map.faces.empty()) return map;
  rules.trimmed = trim_shared_ground(map, rules);
  if (!rules.trimmed.empty()) {
    JoinedSeams rejoined;
    map = assemble_mesh(std::move(map), rules, rejoined);
    joined.steps = rejoined.steps;
    map.notes.push_back(fmt::format("trimmed {} that lay on others; the first is face {}",
                                    counted(rules.trimmed.size(), "face"), *rules.trimmed.begin()));
  }
  note(map, joined.gaps, "gap", "closed {}; the widest is {:.3g}, at {}");
  note(map, joined.steps, "step", "joined {}; the highest is {:.3g}, near {}");
  warn_of_near_misses(map, rules);
  return map;
}

}  // namespace pf::compiler
