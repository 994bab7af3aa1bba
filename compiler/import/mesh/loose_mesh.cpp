#include "compiler/import/mesh/loose_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/geometry/navmesh.hpp"
#include "compiler/import/limits.hpp"

namespace pf::compiler {

std::string without_comments(std::string text, IsPlainHash is_plain) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = start;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view line = std::string_view(text).substr(start, end - start);
    size_t hash = line.find('#');
    while (hash < line.size() && is_plain != nullptr && is_plain(line, hash))
      hash = line.find('#', hash + 1);
    if (hash < line.size()) std::fill_n(&text[start + hash], line.size() - hash, ' ');
  }
  return text;
}

TextReader& next_word(TextReader& reader) {
  if (reader.at_line_end()) reader.next_line();
  return reader;
}

double read_coordinate(TextReader& reader, std::string_view what) {
  const double value = reader.real(what);
  if (std::abs(value) > kMaxCoordinate) {
    reader.fail(fmt::format("{} is {}; it must be within {} of zero", what, value, kMaxCoordinate));
  }
  return value;
}

uint32_t read_count(TextReader& reader, std::string_view what, int64_t least, int64_t most) {
  const auto count = static_cast<uint32_t>(next_word(reader).integer(what, least, most));
  if (count > reader.bytes_left() / 2) {
    reader.fail(fmt::format("{} is {}, but the file is too short for that many", what, count));
  }
  return count;
}

// Engines hold coordinates as floats, which are coarse far from the origin, and exporters print
// few digits. Both errors are bounded by the size of the faces, lest real gaps be closed.
double LooseMesh::weld_distance(double least) const {
  std::vector<double> lengths;
  double farthest = 0;
  for (const MeshMap::Face& face : faces) {
    const pf_position* from = &positions[face.sides.back().vertex];
    for (const MeshMap::Side& side : face.sides) {
      const pf_position& to = positions[side.vertex];
      lengths.push_back(length(RealPoint{to.x - from->x, to.y - from->y}));
      farthest = std::max({farthest, std::abs(to.x), std::abs(to.y)});
      from = &to;
    }
  }
  if (lengths.empty()) return 0;
  const auto median = lengths.begin() + std::ssize(lengths) / 2;
  std::ranges::nth_element(lengths, median);
  return std::clamp(std::max(farthest * 0x1p-22, least), *median * 1e-4, *median * 1e-2);
}

MeshMap LooseMesh::on_lattice() const {
  // Only the vertices in use decide the lattice, since a stray one would coarsen it.
  std::vector<pf_position> used;
  std::vector<uint32_t> names(positions.size(), UINT32_MAX);
  std::vector<MeshMap::Face> renamed = faces;
  for (MeshMap::Face& face : renamed) {
    for (MeshMap::Side& side : face.sides) {
      if (names[side.vertex] == UINT32_MAX) {
        names[side.vertex] = static_cast<uint32_t>(used.size());
        used.push_back(positions[side.vertex]);
      }
      side.vertex = names[side.vertex];
    }
  }
  if (used.empty()) throw InputError(file, "it has no walkable face");
  const Lattice lattice = lattice_for(used);
  MeshMap map = mesh_on(lattice);
  map.faces = std::move(renamed);
  for (const pf_position& position : used) {
    const MeshPoint point = rounded(lattice.to_steps(position));
    map.vertices.push_back({point.x, point.y, position.height});
  }
  map.first_source = first_number;
  map.source_end = first_number + face_count;
  return map;
}

template <class Assemble>
MeshMap LooseMesh::assemble_by(double weld, Assemble assemble_faces) const {
  MeshMap map = on_lattice();
  const double weld_steps = std::max(weld * map.steps_per_unit, 2.0);
  try {
    map = assemble_faces(std::move(map), weld_steps);
  } catch (const FaceError& error) {
    fail(error);
  }
  if (map.faces.empty()) throw InputError(file, "none of its faces has any area");
  return map;
}

MeshMap LooseMesh::assemble() const {
  return assemble_by(weld_distance(), [](MeshMap map, double weld_steps) {
    return assemble_mesh(std::move(map), {weld_steps});
  });
}

MeshMap LooseMesh::assemble_with_heights(std::optional<double> climb) const {
  // No wall of a level in metres is this thin, so such a gap is a slip or a rounded export.
  constexpr double kThinnestWall = 0.005;
  return assemble_by(weld_distance(kThinnestWall), [&](MeshMap map, double weld_steps) {
    return assemble_navmesh(std::move(map), weld_steps, climb);
  });
}

void LooseMesh::fail(const FaceError& error) const {
  if (lines.empty()) throw InputError(file, error.what());
  const auto face = std::ranges::lower_bound(faces, error.source(), {}, &MeshMap::Face::source);
  throw InputError(file, lines[face - faces.begin()], error.what());
}

}  // namespace pf::compiler
