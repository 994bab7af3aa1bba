#include "compiler/geometry/clip.hpp"

#include <polyclipping/clipper.hpp>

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

}  // namespace pf::compiler
