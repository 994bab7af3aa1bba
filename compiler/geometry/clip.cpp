#include "compiler/geometry/clip.hpp"

#include <polyclipping/clipper.hpp>

#include "compiler/geometry/assemble.hpp"
#include "compiler/geometry/triangulate.hpp"

namespace pf::compiler {

std::vector<Outline> difference(std::span<const Outline> ground, std::span<const Outline> removed) {
  ClipperLib::Clipper clipper;
  const auto add = [&](std::span<const Outline> outlines, ClipperLib::PolyType role) {
    for (const Outline& outline : outlines) {
      ClipperLib::Path path;
      for (const MeshPoint point : outline) path.emplace_back(point.x, point.y);
      clipper.AddPath(path, role, true);
    }
  };
  add(ground, ClipperLib::ptSubject);
  add(removed, ClipperLib::ptClip);
  ClipperLib::Paths paths;
  clipper.Execute(ClipperLib::ctDifference, paths, ClipperLib::pftPositive);
  std::vector<Outline> outlines;
  for (const ClipperLib::Path& path : paths) {
    Outline& outline = outlines.emplace_back();
    for (const ClipperLib::IntPoint& point : path) {
      outline.push_back({static_cast<int32_t>(point.X), static_cast<int32_t>(point.Y)});
    }
  }
  return outlines;
}

std::vector<Outline> remains_of(const rt::MeshView& mesh, uint32_t face,
                                std::span<const Outline> removed) {
  std::vector<Outline> whole(1);
  for (const rt::MeshEdge& edge : mesh.edges_of(face)) whole[0].push_back(edge.from);
  if (removed.empty()) return whole;
  auto triangles = triangulate(difference(whole, removed));
  if (!triangles) {
    throw FaceError(mesh.faces[face].source,
                    "is cut at angles too fine to resolve; move it, or change the radius slightly");
  }
  return *std::move(triangles);
}

}  // namespace pf::compiler
