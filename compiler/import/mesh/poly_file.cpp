// The polygon maps of the Iron Harvest benchmark.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/geometry/polygons.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/mesh/loose_mesh.hpp"
#include "compiler/import/mesh/mesh_import.hpp"

namespace pf::compiler {

MeshMap import_poly(const std::filesystem::path& file, const ImportOptions&, SourceFiles& files) {
  TextReader reader(file, without_comments(files.read_text(file)));
  if (next_word(reader).accept("poly")) {
    reader.fail("this is Polyanya's poly format; expected \"polygon 1\", with enclosures first");
  }
  reader.expect("polygon");
  next_word(reader).integer("the version", 1, 1);
  const uint32_t enclosures = read_count(reader, "the number of enclosures", 1, kMaxFaces);
  const uint32_t obstacles = read_count(reader, "the number of obstacles", 0, kMaxFaces);

  std::vector<pf_position> positions;
  std::vector<std::pair<size_t, size_t>> ends_and_lines;
  for (uint32_t polygon = 0; polygon < enclosures + obstacles; ++polygon) {
    const uint32_t count = read_count(reader, "the number of a polygon's vertices", 3, kMaxFaces);
    ends_and_lines.emplace_back(positions.size() + count, reader.line_number());
    if (positions.size() + count > kMaxFaces) {
      reader.fail(fmt::format("the polygons have over {} vertices, which is the limit", kMaxFaces));
    }
    for (uint32_t vertex = 0; vertex < count; ++vertex) {
      positions.push_back({read_coordinate(next_word(reader), "a vertex's x"),
                           read_coordinate(next_word(reader), "a vertex's y"), 0});
    }
    reader.expect_line_end();
  }
  // A topology section may follow, which starts with a word. More numbers mean a wrong count.
  if (!next_word(reader).at_line_end() && reader.word("a section").front() <= '9') {
    reader.fail(fmt::format("there is more after the {} polygons that the header counts; fix it",
                            enclosures + obstacles));
  }

  const Lattice lattice = lattice_for(positions);
  std::vector<Outline> outlines;
  size_t next = 0;
  for (const auto& [end, line] : ends_and_lines) {
    Outline outline;
    while (next < end) outline.push_back(rounded(lattice.to_steps(positions[next++])));
    const double area = signed_area(outline);
    if (area == 0) {
      throw InputError(file, line, "this polygon has no area; list its vertices in order round it");
    }
    if ((area > 0) != (outlines.size() < enclosures)) std::ranges::reverse(outline);
    outlines.push_back(std::move(outline));
  }
  MeshMap map = mesh_of_outlines(lattice, outlines);
  if (map.faces.empty()) throw InputError(file, "its obstacles cover all of its enclosures");
  return map;
}

}  // namespace pf::compiler
