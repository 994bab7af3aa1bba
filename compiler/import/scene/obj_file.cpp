// Wavefront `.obj`, as modelling programs export levels and engines export navmeshes.
#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <charconv>
#include <locale>
#include <utility>

#include "compiler/import/limits.hpp"
#include "compiler/import/mesh/loose_mesh.hpp"
#include "compiler/import/scene/scene_file.hpp"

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

void read_face(TextReader& reader, uint32_t area, SceneFile& result) {
  Scene& scene = result.scene;
  if (scene.faces.size() == kMaxSceneFaces) {
    reader.fail(fmt::format("there are over {} faces, which is the limit", kMaxSceneFaces));
  }
  Scene::Face face{static_cast<uint32_t>(scene.corners.size()), 0, area};
  result.lines.push_back(reader.line_number());
  for (; face.corner_count < 3 || !reader.at_line_end(); ++face.corner_count) {
    scene.corners.push_back(read_corner(reader, scene.vertices.size()));
  }
  scene.faces.push_back(face);
}

// Programs number their names as `Material #25` or `Door#2`, and that `#` starts no comment.
bool is_hash_in_name(std::string_view line, size_t hash) {
  const std::string_view keyword = line.substr(0, line.find_first_of(" \t"));
  return (keyword == "usemtl" || keyword == "o" || keyword == "g") && hash + 1 < line.size() &&
         std::isdigit(line[hash + 1], std::locale::classic());
}

// The names that the statements so far give to the next face.
class CurrentNames {
 public:
  bool read_statement(TextReader& reader) {
    if (reader.accept("usemtl")) {
      material_ = reader.rest();
    } else if (reader.accept("o")) {
      object_ = reader.rest();
      if (groups_have_faces_) groups_.clear();
    } else if (reader.accept("g")) {
      // Blanks part several groups, but some exporters also leave them within one name.
      const std::string names(reader.rest());
      boost::split(groups_, names, [](char letter) { return letter == ' ' || letter == '\t'; });
      groups_.insert(groups_.begin(), names);
      groups_have_faces_ = false;
    } else {
      return false;
    }
    number_.reset();
    return true;
  }

  uint32_t area_for_face(SceneFile& result) {
    groups_have_faces_ = true;
    if (number_) return *number_;
    Area area{material_};
    const auto add = [&](const std::string& name) {
      if (!name.empty() && std::ranges::count(area.objects, name) == 0)
        area.objects.push_back(name);
    };
    add(object_);
    std::ranges::for_each(groups_, add);
    number_ = result.area_number(area);
    return *number_;
  }

 private:
  std::string material_;
  std::string object_;
  std::vector<std::string> groups_;
  bool groups_have_faces_ = false;
  std::optional<uint32_t> number_;
};

}  // namespace

SceneFile read_obj(const std::filesystem::path& file, SourceFiles& files) {
  TextReader reader(file,
                    with_lines_joined(without_comments(files.read_text(file), is_hash_in_name)));
  SceneFile result{file, {.up_axis = UpAxis::kAuto}};
  CurrentNames names;
  while (reader.next_line()) {
    if (reader.accept("v")) {
      result.scene.vertices.push_back({read_coordinate(reader, "a vertex's x"),
                                       read_coordinate(reader, "a vertex's y"),
                                       read_coordinate(reader, "a vertex's z")});
    } else if (reader.accept("f") || reader.accept("fo")) {
      read_face(reader, names.area_for_face(result), result);
    } else if (!names.read_statement(reader)) {
      skip_statement(reader);
    }
  }
  return result;
}

}  // namespace pf::compiler
