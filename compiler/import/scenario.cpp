#include "pf/compiler/scenario.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "compiler/import/dimacs.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/moving_ai.hpp"
#include "compiler/import/source_files.hpp"
#include "compiler/import/text_reader.hpp"

namespace pf::compiler {
namespace {

int32_t read_int(TextReader& reader, std::string_view what, int32_t least, int32_t most) {
  return static_cast<int32_t>(reader.integer(what, least, most));
}

Trip read_trip(TextReader& reader) {
  return {{reader.real("the start's x"), reader.real("the start's y")},
          {reader.real("the goal's x"), reader.real("the goal's y")}};
}

/// Skips the bucket and the map's name, which may hold spaces, by counting the numbers after them.
void skip_to_numbers(TextReader& reader) {
  constexpr size_t kNumbers = 7;
  const size_t words = reader.words_left();
  if (words < kNumbers + 2) {
    reader.fail(fmt::format(
        "row has {} fields but needs 9: bucket, map, width, height, start x and y, goal x and y, "
        "and length",
        words));
  }
  reader.real("the bucket");
  for (size_t word = 1; word < words - kNumbers; ++word) reader.word("the map");
}

Scenario read_version_1(TextReader& reader) {
  Scenario scenario{.kind = Scenario::Kind::kPoints};
  while (reader.next_line()) {
    skip_to_numbers(reader);
    const int32_t width = read_int(reader, "the map's width", 0, INT32_MAX);
    const int32_t height = read_int(reader, "the map's height", 0, INT32_MAX);
    if (!scenario.trips.empty() && (width != scenario.width || height != scenario.height)) {
      reader.fail(
          fmt::format("this row is for a {}x{} map but those above are for {}x{}; keep one "
                      "map to a file",
                      width, height, scenario.width, scenario.height));
    }
    scenario.width = width;
    scenario.height = height;
    scenario.trips.push_back(read_trip(reader));
    reader.real("the length");
  }
  return scenario;
}

Edit read_edit(TextReader& reader, const Scenario& scenario) {
  const int64_t number = reader.integer("the patch", 0, std::ssize(scenario.patches) - 1);
  const GridMap& patch = scenario.patches[number];
  const pf_cell corner{read_int(reader, "the patch's x", 0, scenario.width - patch.width),
                       read_int(reader, "the patch's y", 0, scenario.height - patch.height)};
  reader.expect_line_end();
  return {scenario.trips.size(), static_cast<uint32_t>(number), corner};
}

Scenario read_version_2(TextReader& reader, SourceFiles& sources) {
  const auto line = [&](std::string_view keyword) -> TextReader& {
    reader.next_line();
    reader.expect(keyword);
    return reader;
  };
  Scenario scenario{.kind = Scenario::Kind::kEdits};
  scenario.height = read_int(line("height"), "height", 1, kMaxGridSide);
  scenario.width = read_int(line("width"), "width", 1, kMaxGridSide);
  const int32_t cost_count = read_int(line("cost"), "the number of costs", 0, INT32_MAX);
  scenario.patches = import_patches(named_by(reader.file(), line("patch").rest()), sources);
  line("commands");
  while (reader.next_line()) {
    const bool is_edit = reader.accept("P");
    if (!is_edit) reader.expect("Q");
    reader.real("the bucket");
    if (is_edit) {
      scenario.edits.push_back(read_edit(reader, scenario));
      continue;
    }
    scenario.trips.push_back(read_trip(reader));
    for (int32_t cost = 0; cost < cost_count; ++cost) reader.real("a cost");
    reader.expect_line_end();
  }
  return scenario;
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& file) {
  SourceFiles sources;
  if (lower_extension(file) == ".p2p") {
    return {.kind = Scenario::Kind::kNodes, .trips = import_dimacs_trips(file, sources)};
  }
  TextReader reader(file, sources.read_text(file));
  reader.next_line();
  if (!reader.accept("version")) {
    reader.fail("a scenario starts with \"version 1\" or \"version 2\", or is named .p2p");
  }
  const double version = reader.real("the version");
  reader.expect_line_end();
  if (version == 1) return read_version_1(reader);
  if (version == 2) return read_version_2(reader, sources);
  reader.fail(fmt::format("version {} is not supported; only 1 and 2 are", version));
}

}  // namespace pf::compiler
