#include "compiler/import/moving_ai.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "compiler/import/flags.hpp"
#include "compiler/import/limits.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

/// Wider than Terrain, so that one bit can mark a letter as unknown.
using Legend = std::array<uint32_t, 256>;
constexpr uint32_t kUnknown = 1U << 16;

Legend default_legend() {
  Legend legend;
  legend.fill(kUnknown);
  for (const char letter : {'.', 'G', 'S'}) legend[letter] = kPlain;
  for (const char letter : {'@', 'O', 'T', 'W'}) legend[letter] = kBlocked;
  return legend;
}

// Among `rules`, blocking beats any cost.
void amend(Legend& legend, const std::filesystem::path& file, std::span<const TerrainRule> rules) {
  for (const TerrainRule& rule : rules) {
    if (rule.selector.size() != 1) {
      throw InputError(file, flag(rule) +
                                 " does not fit a .map file, whose selectors are single "
                                 "letters, as in --blocked S or --cost W=3");
    }
    legend[static_cast<uint8_t>(rule.selector[0])] = rule.terrain;
  }
  for (const TerrainRule& rule : rules) {
    if (rule.terrain == kBlocked) legend[static_cast<uint8_t>(rule.selector[0])] = kBlocked;
  }
}

void read_type(TextReader& reader, std::string_view type) {
  reader.next_line();
  if (!reader.accept("type")) {
    reader.fail(fmt::format("this is not a Moving AI grid: it starts with {}, not \"type {}\"",
                            excerpt(reader.rest()), type));
  }
  if (!reader.accept(type)) {
    reader.fail(fmt::format("type {} is not supported; only \"type {}\" is",
                            excerpt(reader.word("a type")), type));
  }
  reader.expect_line_end();
}

GridMap read_size(TextReader& reader) {
  GridMap map;
  while (map.width == 0 || map.height == 0) {
    reader.next_line();
    const bool is_width = map.width == 0 && reader.accept("width");
    if (!is_width) reader.expect(map.height == 0 ? "height" : "width");
    (is_width ? map.width : map.height) =
        static_cast<int32_t>(reader.integer(is_width ? "width" : "height", 1, kMaxGridSide));
    reader.expect_line_end();
  }
  reader.next_line();
  reader.expect("map");
  reader.expect_line_end();
  return map;
}

[[noreturn]] void fail_unknown_letter(const TextReader& reader, std::string_view row,
                                      const Legend& legend) {
  const size_t column =
      std::ranges::find(row, kUnknown, [&](uint8_t letter) { return legend[letter]; }) -
      row.begin();
  const std::string letter(1, row[column]);
  const std::string cause =
      fmt::format("unknown letter {} in column {}", excerpt(letter), column + 1);
  if (!std::isprint(letter[0], std::locale::classic())) {
    reader.fail(cause + "; rows must be plain ASCII");
  }
  reader.fail(fmt::format("{}; declare it with {} or {}", cause, flag("cost", letter + "=1"),
                          flag("cost", letter + "=blocked")));
}

void append_row(const TextReader& reader, std::string_view row, const Legend& legend,
                GridMap& map) {
  if (std::ssize(row) != map.width) {
    reader.fail(fmt::format("row has {} cells but width is {}; fix the row or the header",
                            row.size(), map.width));
  }
  map.terrain.resize(map.terrain.size() + row.size());
  Terrain* cell = &map.terrain[map.terrain.size() - row.size()];
  uint32_t seen = 0;
  for (const uint8_t letter : row) {
    seen |= legend[letter];
    *cell++ = static_cast<Terrain>(legend[letter]);
  }
  if ((seen & kUnknown) != 0) fail_unknown_letter(reader, row, legend);
}

// Takes out of `unused` each rule whose letter it meets.
GridMap read_grid(TextReader& reader, const Legend& legend, std::vector<TerrainRule>& unused) {
  GridMap map = read_size(reader);
  map.terrain.reserve(std::min(static_cast<size_t>(map.width) * map.height, reader.bytes_left()));
  for (int32_t y = 0; y < map.height; ++y) {
    if (!reader.next_line()) {
      reader.fail(fmt::format("the file ends after {} rows but height is {}; it may be cut short",
                              y, map.height));
    }
    const std::string_view row = reader.rest();
    append_row(reader, row, legend, map);
    std::erase_if(unused, [&](const TerrainRule& rule) {
      return row.find(rule.selector[0]) != std::string_view::npos;
    });
  }
  return map;
}

// Reads the grid again, with each letter standing for the sides that it cannot be entered from.
std::vector<uint8_t> read_no_entry(const std::filesystem::path& file, SourceFiles& sources,
                                   std::span<const NoEntryRule> rules) {
  Legend legend{};
  std::vector<TerrainRule> unused;
  for (const NoEntryRule& rule : rules) {
    if (rule.selector.size() != 1) {
      throw InputError(file, flag(rule) +
                                 " does not fit a .map file, whose selectors are single "
                                 "letters, as in --no-entry S=bottom");
    }
    legend[static_cast<uint8_t>(rule.selector[0])] |= rule.sides;
    unused.push_back({rule.selector, rule.sides});
  }
  TextReader reader(file, sources.read_text(file));
  read_type(reader, "octile");
  const GridMap sides = read_grid(reader, legend, unused);
  if (!unused.empty()) {
    const NoEntryRule idle{unused[0].selector, static_cast<uint8_t>(unused[0].terrain)};
    throw InputError(file, flag(idle) + " matches no cell");
  }
  return {sides.terrain.begin(), sides.terrain.end()};
}

}  // namespace

ImportedGrid import_moving_ai(const std::filesystem::path& file, SourceFiles& sources,
                              std::span<const TerrainRule> rules,
                              std::span<const TerrainRule> agent_rules,
                              std::span<const NoEntryRule> no_entry) {
  Legend legend = default_legend();
  std::vector<TerrainRule> unused;
  for (const std::span<const TerrainRule> tier : {rules, agent_rules}) {
    amend(legend, file, tier);
    unused.insert(unused.end(), tier.begin(), tier.end());
  }
  TextReader head(file, sources.read_text(file, SourceFiles::kHeadBytes));
  read_type(head, "octile");
  read_size(head);

  TextReader reader(file, sources.read_text(file));
  read_type(reader, "octile");
  GridMap map = read_grid(reader, legend, unused);
  if (reader.next_line()) {
    reader.fail(fmt::format("there are more rows than the height of {}; fix the rows or the header",
                            map.height));
  }
  if (!no_entry.empty()) map.no_entry = read_no_entry(file, sources, no_entry);
  // Not an error, since one list of letters often serves many maps.
  std::string warnings;
  for (const TerrainRule& rule : unused)
    warnings +=
        fmt::format("{}warning: {} matches no cell", warnings.empty() ? "" : "\n", flag(rule));
  return {std::move(map), std::move(warnings)};
}

std::vector<GridMap> import_patches(const std::filesystem::path& file, SourceFiles& sources) {
  TextReader reader(file, sources.read_text(file));
  read_type(reader, "patch");
  reader.next_line();
  reader.expect("patches");
  const int64_t count = reader.integer("the number of patches", 0, UINT32_MAX);
  const Legend legend = default_legend();
  std::vector<TerrainRule> no_rules;
  std::vector<GridMap> patches;
  for (int64_t number = 0; number < count; ++number) {
    reader.next_line();
    reader.expect("patch");
    reader.integer("the patch's number", number, number);
    patches.push_back(read_grid(reader, legend, no_rules));
  }
  if (reader.next_line()) reader.fail(fmt::format("text follows the last of {} patches", count));
  return patches;
}

}  // namespace pf::compiler
