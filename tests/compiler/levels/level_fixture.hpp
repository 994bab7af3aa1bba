#pragma once

#include <string>
#include <vector>

#include "compiler/import/grid_import.hpp"
#include "tests/compiler/import/import_checks.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {

/// Imports files from a fresh folder. Rules are written as `--cost` takes them.
struct LevelFixture {
  using Rules = std::vector<std::string>;

  /// The rows joined by `/`: `#` is a wall, `.` costs 1, and a digit is a terrain cost.
  /// If the file is refused, the message.
  std::string import(const std::string& name, const std::string& bytes, const Rules& rules = {},
                     const std::string& level = {});

  std::vector<compiler::TerrainRule> agent_rules;
  std::vector<compiler::NoEntryRule> no_entry;
  std::optional<int32_t> depth;
  compiler::Headings headings = compiler::Headings::kUnknown;
  TempFolder folder;
  compiler::SourceFiles sources;
  compiler::ImportedGrid last;
};

/// A finite orthogonal map of 16-pixel tiles.
std::string tmx(int width, int height, const std::string& body);
std::string csv_layer(const std::string& name, int width, int height, const std::string& gids,
                      const std::string& properties = {});
/// The `<properties>` element for one property.
std::string property(const std::string& name, const std::string& value);
std::string tileset(const std::string& tiles = {});
std::string replaced(std::string text, const std::string& from, const std::string& to);

}  // namespace pf::test
