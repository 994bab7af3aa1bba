#include "tests/compiler/levels/level_fixture.hpp"

#include <fmt/core.h>

namespace pf::test {

using namespace compiler;

std::string LevelFixture::import(const std::string& name, const std::string& bytes,
                                 const Rules& rules, const std::string& level) {
  ImportOptions options{.level = level, .depth = depth, .headings = headings, .no_entry = no_entry};
  for (const std::string& rule : rules) options.rules.push_back(parse_cost_rule(rule));
  sources = {};
  last = {};
  std::string result = error_from(
      [&] { last = import_grid(folder.write(name, bytes), options, sources, agent_rules); });
  for (int32_t y = 0; y < last.map.height; ++y) {
    if (y != 0) result += '/';
    for (int32_t x = 0; x < last.map.width; ++x) result += "#.23456789"[last.map.at(x, y) / kPlain];
  }
  return result;
}

std::string tmx(int width, int height, const std::string& body) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="{}" height="{}" tilewidth="16" tileheight="16" infinite="0">
{}
</map>
)",
                     width, height, body);
}

std::string csv_layer(const std::string& name, int width, int height, const std::string& gids,
                      const std::string& properties) {
  return fmt::format(
      R"(<layer name="{}" width="{}" height="{}">{}<data encoding="csv">{}</data></layer>)", name,
      width, height, properties, gids);
}

std::string property(const std::string& name, const std::string& value) {
  return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name, value);
}

std::string tileset(const std::string& tiles) {
  return R"(<tileset firstgid="1" name="land" tilewidth="16" tileheight="16">)" + tiles +
         "</tileset>";
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace pf::test
