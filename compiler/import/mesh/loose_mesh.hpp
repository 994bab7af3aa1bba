// What the mesh importers share.
#pragma once

#include "compiler/geometry/assemble.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler {

/// Whether the `#` at this place in a line starts no comment.
using IsPlainHash = bool (*)(std::string_view line, size_t place);
/// The text with everything from each `#` to the end of its line blanked.
std::string without_comments(std::string text, IsPlainHash is_plain = nullptr);
/// Moves on to the next line if this one is used up, for formats that ignore line breaks.
TextReader& next_word(TextReader& reader);
double read_coordinate(TextReader& reader, std::string_view what);
/// Reads a count of things that each take at least two bytes of what is left.
uint32_t read_count(TextReader& reader, std::string_view what, int64_t least, int64_t most);

/// Faces as a file gives them.
struct LooseMesh {
  std::filesystem::path file;
  std::vector<pf_position> positions;
  std::vector<MeshMap::Face> faces;  ///< In order of source number.
  std::vector<size_t> lines;         ///< Of each face, if the format has lines.

  uint32_t first_number = 1;  ///< Of the file's faces, walkable or not.
  uint32_t face_count = 0;

  /// How far apart two positions may be and still be meant as one, in the source's units.
  /// It is at least `least`, unless the faces are too small for that.
  double weld_distance(double least = 0) const;
  /// Throws InputError, with the face's line, if the faces do not make a mesh.
  MeshMap assemble() const;
  /// The same for faces with heights, which are mended as assemble_navmesh does.
  MeshMap assemble_with_heights(std::optional<double> climb) const;
  [[noreturn]] void fail(const FaceError& error) const;

  /// The faces, still loose, on the finest lattice that holds them.
  MeshMap on_lattice() const;

 private:
  template <class Assemble>
  MeshMap assemble_by(double weld, Assemble assemble_faces) const;
};

}  // namespace pf::compiler
