#include "compiler/import/level/ldtk/worlds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/import/flags.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler::ldtk {
namespace {

struct Option {
  std::string name;
  std::string full_name;  ///< `WORLD/LEVEL`.
  std::string remark;
  Pick pick;
};

/// Linear layouts give their levels no position, and floors above each other are not one grid.
bool is_one_plane(const Node& world) {
  const std::string layout = world.text("worldLayout");
  const std::span<const Node> levels = world.list("levels");
  return (layout == "GridVania" || layout == "Free") && levels.size() > 1 &&
         std::ranges::all_of(levels, [&](const Node& level) {
           return level.text("worldDepth") == levels.front().text("worldDepth");
         });
}

void add_options(const Node& world, std::vector<Option>& options) {
  const std::string world_name =
      world.find("identifier") != nullptr ? world.text("identifier") : "World";
  Pick whole{.is_world = true};
  for (const Node& level : world.list("levels")) {
    const std::string name = level.text("identifier");
    options.push_back({name,
                       fmt::format("{}/{}", world_name, name),
                       fmt::format("{}x{} pixels", level.real("pxWid"), level.real("pxHei")),
                       {{&level}}});
    whole.levels.push_back(&level);
  }
  if (is_one_plane(world)) {
    options.push_back({world_name, world_name + '/',
                       fmt::format("its {} levels as one map", whole.levels.size()), whole});
  }
}

[[noreturn]] void ask_for_level(const Node& project, const std::vector<Option>& options,
                                const std::string& cause) {
  constexpr size_t kMostListed = 200;
  std::string message = cause + "; pick one of:";
  for (const Option& option : std::span(options).first(std::min(options.size(), kMostListed))) {
    const bool is_unique = std::ranges::count(options, option.name, &Option::name) == 1;
    message += fmt::format(
        "\n  {}  ({})", flag("level", is_unique ? option.name : option.full_name), option.remark);
  }
  if (options.size() > kMostListed)
    message += fmt::format("\n  and {} more", options.size() - kMostListed);
  throw InputError(project.document->file(), message);
}

}  // namespace

Pick pick_levels(const Node& project, const std::string& name) {
  std::vector<Option> options;
  add_options(project, options);
  for (const Node& world : project.list("worlds")) add_options(world, options);
  if (project.find("layerInstances") != nullptr) {
    options.push_back({project.text("identifier"), {}, "this file", {{&project}}});
  }
  if (options.empty()) project.fail("the project has no levels");

  const auto is_meant = [&](const Option& option) {
    return name.empty() || name == option.name || name == option.full_name;
  };
  const auto meant = std::ranges::count_if(options, is_meant);
  if (meant == 0) ask_for_level(project, options, "it has no level called " + excerpt(name));
  if (meant > 1) ask_for_level(project, options, "several levels could be meant");
  return std::ranges::find_if(options, is_meant)->pick;
}

}  // namespace pf::compiler::ldtk
