#include "runtime/mesh/read_mesh.hpp"

#include "runtime/mesh/margin.hpp"
#include "schema/mesh_generated.h"

namespace pf::rt {
namespace {

bool read_faces(const schema::Mesh& root, const schema::MeshFaces& stored, bool trusted,
                MeshView& mesh) {
  if (stored.grid_shift() > 30) return false;
  mesh.lattice = {{root.origin_x(), root.origin_y()}, root.steps_per_unit()};
  mesh.extent = {stored.extent()->x(), stored.extent()->y()};
  mesh.vertex_count = stored.vertex_count();
  mesh.grid = FaceGrid::over(mesh.extent, stored.grid_shift());
  if (stored.edge_heights() != nullptr && !bind_array(stored.edge_heights(), mesh.edge_heights))
    return false;
  return bind_array(stored.edges(), mesh.edges) && bind_array(stored.faces(), mesh.faces) &&
         bind_array(stored.corners(), mesh.corners) && bind_array(stored.heights(), mesh.heights) &&
         bind_array(stored.links(), mesh.links) && bind_array(stored.link_ends(), mesh.link_ends) &&
         bind_array(stored.grid_first(), mesh.grid.first) &&
         bind_array(stored.grid_faces(), mesh.grid.faces) && (trusted || is_sound(mesh));
}

bool read_surface(const schema::MeshFaces& stored, bool trusted, BakedMesh& mesh) {
  if (stored.cover_first() == nullptr) return true;
  if (stored.cover_faces() == nullptr || stored.cover_walls() == nullptr) return false;
  MeshSurface& surface = mesh.merged.surface;
  surface.mesh = &mesh.unmerged;
  if (!bind_array(stored.cover_first(), surface.first) ||
      !bind_array(stored.cover_faces(), surface.faces) ||
      !bind_array(stored.cover_walls(), surface.walls)) {
    return false;
  }
  const auto is_face = [&](uint32_t face) { return face < mesh.merged.face_count(); };
  const auto is_edge = [&](uint32_t edge) { return edge < mesh.unmerged.edges.size(); };
  return trusted ||
         (surface.walls.size() == mesh.merged.edges.size() &&
          std::ranges::all_of(surface.walls, is_edge) &&
          surface.first.size() == mesh.unmerged.faces.size() &&
          mesh.merged.extent == mesh.unmerged.extent &&
          std::ranges::adjacent_find(surface.first, std::greater_equal()) == surface.first.end() &&
          surface.first.back() == surface.faces.size() &&
          std::ranges::all_of(surface.faces, is_face));
}

bool read_radius(const schema::Mesh& root, double radius, bool trusted, BakedMesh& mesh) {
  const double steps = radius * root.steps_per_unit();
  // A baked mesh spans only what its radius left, which may be far less than that radius.
  if (!(steps >= 0 && steps <= 0x1p60)) return false;
  mesh.radius_steps = steps >= kLeastRadiusSteps ? steps : 0;
  if (root.unshrunk() == nullptr) return true;
  mesh.merged.unshrunk = mesh.unmerged.unshrunk = &mesh.unshrunk;
  return read_faces(root, *root.unshrunk(), trusted, mesh.unshrunk);
}

bool areas_are_sound(const BakedMesh& mesh, std::span<const uint32_t> by_source,
                     std::span<const double> costs) {
  const auto [text, first] = mesh.area_names;
  const auto ends_name = [&](uint32_t end) { return end <= text.size() && text[end - 1] == 0; };
  const auto has_area = [&](const MeshFace& face) { return face.source < by_source.size(); };
  return first.size() == costs.size() + 1 &&
         std::ranges::adjacent_find(first, std::greater_equal()) == first.end() &&
         std::ranges::all_of(first.subspan(1), ends_name) &&
         std::ranges::all_of(
             costs, [](double cost) { return cost >= kLeastAreaCost && cost <= kMostAreaCost; }) &&
         std::ranges::all_of(by_source, [&](uint32_t area) { return area < costs.size(); }) &&
         std::ranges::all_of(mesh.merged.faces.first(mesh.merged.face_count()), has_area);
}

bool read_areas(const schema::MeshAreas* stored, bool trusted, BakedMesh& mesh) {
  if (stored == nullptr) return true;
  std::span<const uint32_t> by_source;
  std::span<const double> costs;
  if (!bind_array(stored->source_areas(), by_source) || !bind_array(stored->costs(), costs) ||
      !bind_array(stored->first_name(), mesh.area_names.first)) {
    return false;
  }
  mesh.area_names.text = {stored->names()->c_str(), stored->names()->size()};
  mesh.areas = {by_source, costs};
  return trusted || areas_are_sound(mesh, by_source, costs);
}

bool splits_are_sound(const MeshRegions& regions) {
  for (size_t node = 0; node < regions.splits.size(); ++node) {
    const MeshSplit& split = regions.splits[node];
    const bool in_range = split.kind == MeshSplit::kRegion
                              ? split.index < regions.count
                              : split.index > node && split.index < regions.splits.size() - 1;
    if (!in_range) return false;
  }
  return true;
}

bool masks_are_sound(const BakedMesh& mesh, const Labels& labels) {
  const std::span<const MeshPoint> points = mesh.regions.ray_points;
  const std::span<const MeshCorner> corners = mesh.merged.corners;
  const auto is_sound_mask = [&](uint64_t mask) {
    const ConeMask cone = ConeMask::unpacked(mask);
    return cone.apex < corners.size() && std::max(cone.right, cone.left) < points.size();
  };
  return std::ranges::equal(points.first(corners.size()), corners, {}, {}, &MeshCorner::at) &&
         std::ranges::all_of(labels.sides, [&](const LabelSide& side) {
           return std::ranges::all_of(side.masks.first(side.first_mask.back()), is_sound_mask);
         });
}

bool read_regions(const SectionBytes& section, BakedMesh& mesh) {
  const auto* stored = section.root<schema::MeshConnector>();
  if (stored == nullptr) return false;
  MeshRegions& regions = mesh.regions;
  regions.count = stored->region_count();
  return bind_array(stored->splits(), regions.splits) &&
         bind_array(stored->ray_points(), regions.ray_points) &&
         regions.splits.size() >= mesh.merged.face_count() &&
         regions.ray_points.size() >= mesh.merged.corners.size() &&
         (section.trusted || splits_are_sound(regions));
}

}  // namespace

bool read_agent(const AgentSections& sections, MeshAgent& agent) {
  BakedMesh& mesh = agent.mesh;
  const auto* root = sections[SectionKind::Mesh].root<schema::Mesh>();
  const bool trusted = sections[SectionKind::Mesh].trusted;
  if (root == nullptr || !read_faces(*root, *root->merged(), trusted, mesh.merged)) return false;
  if (root->unmerged() == nullptr) {
    mesh.unmerged = mesh.merged;
  } else if (!read_faces(*root, *root->unmerged(), trusted, mesh.unmerged)) {
    return false;
  }
  if (!read_surface(*root->merged(), trusted, mesh) ||
      !read_radius(*root, agent.size, trusted, mesh))
    return false;
  if (!read_areas(root->areas(), trusted, mesh)) return false;
  agent.has_hpa = sections.has(SectionKind::Hpa) || !mesh.areas.costs.empty();
  mesh.first_source = root->first_source();
  mesh.source_end = root->source_end();
  mesh.y_is_up = root->y_is_up();
  mesh.directed = std::ranges::any_of(mesh.merged.links,
                                      [](const MeshLinkRecord& link) { return link.two_way == 0; });
  return (!sections.has(SectionKind::Labels) ||
          read_regions(sections[SectionKind::Connector], mesh)) &&
         agent.read_ch_and_labels(sections,
                                  {mesh.merged.corners.size(), mesh.regions.count, true}) &&
         (trusted || !agent.labels || masks_are_sound(mesh, *agent.labels));
}

}  // namespace pf::rt
