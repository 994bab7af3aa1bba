// The `.mesh` formats of Polyanya (version 2) and of the Iron Harvest benchmark (version 3).
#include <fmt/core.h>

#include <algorithm>

#include "compiler/geometry/polygons.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/mesh/loose_mesh.hpp"
#include "compiler/import/mesh/mesh_import.hpp"

namespace pf::compiler {
namespace {

struct Header {
  bool is_version_3;
  uint32_t vertex_count;
  uint32_t face_count;

  int64_t first_number() const { return is_version_3 ? 1 : 0; }
};

Header read_header(TextReader& reader) {
  if (next_word(reader).accept("weighted_mesh")) {
    reader.fail("weighted meshes are not supported; save it as a plain mesh, without the weights");
  }
  reader.expect("mesh");
  return {next_word(reader).integer("the version", 2, 3) == 3,
          read_count(reader, "the number of vertices", 3, int64_t{4} * kMaxFaces),
          read_count(reader, "the number of faces", 1, kMaxFaces)};
}

pf_position read_vertex(TextReader& reader, const Header& header) {
  const pf_position position{read_coordinate(next_word(reader), "a vertex's x"),
                             read_coordinate(next_word(reader), "a vertex's y"), 0};
  if (header.is_version_3) return position;
  for (uint32_t left = read_count(reader, "the number of faces at a vertex", 0, INT32_MAX);
       left > 0; --left) {
    next_word(reader).integer("a face at a vertex", -1, header.face_count - 1);
  }
  return position;
}

// Its sides name their neighbours by source number.
MeshMap::Face read_face(TextReader& reader, const Header& header, uint32_t number) {
  const int64_t first = header.first_number();
  MeshMap::Face face{.source = number};
  face.sides.resize(read_count(reader, "the number of a face's vertices", 3, header.vertex_count));
  for (MeshMap::Side& side : face.sides) {
    side.vertex = static_cast<uint32_t>(
        next_word(reader).integer("a face's vertex", first, header.vertex_count - 1 + first) -
        first);
  }
  for (size_t i = 0; i < face.sides.size(); ++i) {
    const int64_t last = header.face_count - 1 + first;
    const int64_t beyond =
        next_word(reader).integer("a face's neighbour", header.is_version_3 ? -last : -1, last);
    face.sides[(i + face.sides.size() - 1) % face.sides.size()].neighbour =
        beyond < first ? MeshMap::kWall : static_cast<uint32_t>(beyond);
  }
  return face;
}

// Neighbours must name each other across one edge. A side that names a blocked face is a wall.
void check_neighbours(const LooseMesh& mesh) {
  const double weld = mesh.weld_distance();
  const auto meets = [&](uint32_t a, uint32_t b) {
    const pf_position &one = mesh.positions[a], &other = mesh.positions[b];
    return length(RealPoint{one.x - other.x, one.y - other.y}) <= weld;
  };
  const auto names_back = [&](const MeshMap::Face& face, uint32_t source, uint32_t a, uint32_t b) {
    for (size_t i = 0; i < face.sides.size(); ++i) {
      if (face.sides[i].neighbour != source) continue;
      const uint32_t from = face.sides[i].vertex;
      const uint32_t to = face.sides[(i + 1) % face.sides.size()].vertex;
      if ((meets(from, b) && meets(to, a)) || (meets(from, a) && meets(to, b))) return true;
    }
    return false;
  };
  for (const auto& [sides, source] : mesh.faces) {
    for (size_t i = 0; i < sides.size(); ++i) {
      const uint32_t named = sides[i].neighbour;
      const auto beyond = std::ranges::lower_bound(mesh.faces, named, {}, &MeshMap::Face::source);
      if (beyond == mesh.faces.end() || beyond->source != named) continue;
      const uint32_t end = sides[(i + 1) % sides.size()].vertex;
      if (named != source && names_back(*beyond, source, sides[i].vertex, end)) continue;
      mesh.fail(
          FaceError(source, fmt::format("names face {} as a neighbour, which does not name it "
                                        "back across the same edge; fix either list",
                                        named)));
    }
  }
}

}  // namespace

MeshMap import_mesh(const std::filesystem::path& file, const ImportOptions&, SourceFiles& files) {
  TextReader reader(file, without_comments(files.read_text(file)));
  const Header header = read_header(reader);
  LooseMesh mesh{.file = file,
                 .first_number = static_cast<uint32_t>(header.first_number()),
                 .face_count = header.face_count};
  for (uint32_t vertex = 0; vertex < header.vertex_count; ++vertex) {
    mesh.positions.push_back(read_vertex(reader, header));
  }
  for (uint32_t index = 0; index < header.face_count; ++index) {
    const size_t line = next_word(reader).line_number();
    const bool walkable =
        !header.is_version_3 || reader.integer("a face's walkable flag", 0, 1) == 1;
    MeshMap::Face face =
        read_face(reader, header, static_cast<uint32_t>(index + header.first_number()));
    if (!walkable) continue;
    mesh.faces.push_back(std::move(face));
    mesh.lines.push_back(line);
  }
  if (!next_word(reader).at_line_end()) {
    reader.fail(
        fmt::format("there is more after the {} faces that the header counts; fix the count",
                    header.face_count));
  }
  check_neighbours(mesh);
  for (MeshMap::Face& face : mesh.faces) {
    for (MeshMap::Side& side : face.sides) {
      if (side.neighbour != MeshMap::kWall) side.neighbour = kAnyNeighbour;
    }
  }
  MeshMap map = mesh.assemble();
  if (const auto faces = find_overlap(map)) {
    mesh.fail(FaceError(faces->second, fmt::format("overlaps face {}; for several floors, use .obj",
                                                   faces->first)));
  }
  return map;
}

}  // namespace pf::compiler
