// Wavefront `.obj`, as engines export their navmeshes.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <locale>
#include <utility>

#include "compiler/import/limits.hpp"
#include "compiler/import/mesh/loose_mesh.hpp"
#include "compiler/import/mesh/mesh_import.hpp"

namespace pf::compiler {
namespace {

// A backslash at the end of a line continues the statement on the next. The line breaks that this
// removes are put back after the statement, so that messages still give the file's line numbers.
std::string with_lines_joined(std::string text) {
  if (text.find('\\') == std::string::npos) return text;
  std::string joined;
  std::string held_breaks;
  for (std::string_view unread = text; !unread.empty();) {
    const std::string_view line = unread.substr(0, unread.find_first_of("\r\n"));
    const size_t break_size = unread.substr(line.size()).starts_with("\r\n") ? 2 : 1;
    unread.remove_prefix(std::min(line.size() + break_size, unread.size()));
    const size_t last = line.find_last_not_of(" \t");
    // Files with doubled line ends have a blank line between a backslash and the numbers after it.
    const bool awaits_numbers =
        last == std::string_view::npos && !held_breaks.empty() &&
        unread.find_first_not_of(" \t") == unread.find_first_of("+-.0123456789");
    held_breaks += '\n';
    if (awaits_numbers) continue;
    if (last != std::string_view::npos && line[last] == '\\') {
      joined.append(line.substr(0, last)) += ' ';
    } else {
      joined.append(line) += std::exchange(held_breaks, {});
    }
  }
  return joined;
}

// Exporters add statements of their own, so any keyword is skipped unless it would add ground.
void skip_statement(TextReader& reader) {
  constexpr std::string_view kAddsGround[] = {"surf", "bsp", "bzp", "cdp", "call"};
  const std::string_view keyword = reader.peek_word();
  const auto is_letter = [](char letter) {
    return std::isalpha(letter, std::locale::classic()) || letter == '_';
  };
  const bool is_keyword = keyword == "curv2" || std::ranges::all_of(keyword, is_letter);
  if (!is_keyword ||
      std::ranges::any_of(kAddsGround, [&](auto word) { return reader.accept(word); })) {
    reader.fail(fmt::format("{} starts no statement of a polygon mesh; export faces only",
                            excerpt(keyword)));
  }
}

// A corner is `v`, `v/t`, `v/t/n` or `v//n`, and counts from the end if it is negative.
uint32_t read_corner(TextReader& reader, size_t vertex_count) {
  const std::string_view word = reader.word("a face's vertex");
  const char* last = word.data() + std::min(word.find('/'), word.size());
  int64_t number = 0;
  const auto [end, error] = std::from_chars(std::to_address(word.begin()), last, number);
  const auto count = static_cast<int64_t>(vertex_count);
  if (error != std::errc() || end != last || number == 0 || number < -count || number > count) {
    reader.fail(
        fmt::format("a face's vertex must be one of the {} above it, counted from 1, but is {}",
                    count, excerpt(word)));
  }
  return static_cast<uint32_t>(number < 0 ? count + number : number - 1);
}

void read_face(TextReader& reader, LooseMesh& mesh) {
  if (mesh.faces.size() == kMaxFaces) {
    reader.fail(fmt::format("there are over {} faces, which is the limit", kMaxFaces));
  }
  MeshMap::Face face{.source = static_cast<uint32_t>(mesh.faces.size()) + 1};
  mesh.lines.push_back(reader.line_number());
  while (face.sides.size() < 3 || !reader.at_line_end()) {
    face.sides.push_back({read_corner(reader, mesh.positions.size()), kAnyNeighbour});
  }
  mesh.faces.push_back(std::move(face));
}

// Ground is mostly level, so it looks largest from above.
UpAxis guess_up_axis(const LooseMesh& mesh) {
  double down_y = 0;
  double down_z = 0;
  for (const MeshMap::Face& face : mesh.faces) {
    const pf_position& a = mesh.positions[face.sides[0].vertex];
    for (size_t i = 2; i < face.sides.size(); ++i) {
      const pf_position& b = mesh.positions[face.sides[i - 1].vertex];
      const pf_position& c = mesh.positions[face.sides[i].vertex];
      down_y += std::abs((b.x - a.x) * (c.height - a.height) - (c.x - a.x) * (b.height - a.height));
      down_z += std::abs((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
    }
  }
  return down_y >= down_z ? UpAxis::kY : UpAxis::kZ;
}

}  // namespace

MeshMap import_obj(const std::filesystem::path& file, const ImportOptions& options,
                   SourceFiles& files) {
  TextReader reader(file, with_lines_joined(without_comments(files.read_text(file))));
  LooseMesh mesh{file};
  while (reader.next_line()) {
    if (reader.accept("v")) {
      mesh.positions.push_back({read_coordinate(reader, "a vertex's x"),
                                read_coordinate(reader, "a vertex's y"),
                                read_coordinate(reader, "a vertex's z")});
    } else if (reader.accept("f") || reader.accept("fo")) {
      read_face(reader, mesh);
    } else {
      skip_statement(reader);
    }
  }
  const UpAxis up_axis = options.up_axis == UpAxis::kAuto ? guess_up_axis(mesh) : options.up_axis;
  if (up_axis == UpAxis::kY) {
    for (pf_position& position : mesh.positions) std::swap(position.y, position.height);
  }
  mesh.face_count = static_cast<uint32_t>(mesh.faces.size());
  MeshMap map = mesh.assemble_with_heights(options.climb);
  map.up_axis = up_axis;
  return map;
}

}  // namespace pf::compiler
