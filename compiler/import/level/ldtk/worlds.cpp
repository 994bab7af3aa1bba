#include "compiler/import/level/ldtk/worlds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "compiler/import/flags.hpp"
#include "compiler/import/text_reader.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler::ldtk {
namespace {

struct Option {
  std::string name;
  std::string full_name;  ///< `WORLD/LEVEL`.
  std::string remark;
  int32_t depth = 0;
  bool is_one_of_depths = false;  ///< Its world has other depths, so its name is not enough.
  Pick pick;

  /// A world of one level is only that level again, in other coordinates.
  bool is_listed() const { return !pick.is_world || is_one_of_depths || pick.levels.size() > 1; }
};

int32_t depth_of(const Node& level) {
  return level.find("worldDepth") == nullptr ? 0
                                             : level.integer("worldDepth", INT32_MIN, INT32_MAX);
}

void add_options(const Node& world, std::vector<Option>& options) {
  const std::string world_name =
      world.find("identifier") != nullptr ? world.text("identifier") : "World";
  std::map<int32_t, std::vector<const Node*>> by_depth;
  for (const Node& level : world.list("levels")) {
    const std::string name = level.text("identifier");
    options.push_back({name,
                       fmt::format("{}/{}", world_name, name),
                       fmt::format("{}x{} pixels", level.real("pxWid"), level.real("pxHei")),
                       depth_of(level),
                       false,
                       {{&level}}});
    by_depth[depth_of(level)].push_back(&level);
  }
  // Linear layouts give their levels no position.
  if (world.text("worldLayout") != "GridVania" && world.text("worldLayout") != "Free") return;
  for (const auto& [depth, levels] : by_depth) {
    options.push_back(
        {world_name,
         world_name + '/',
         fmt::format("{} level{} as one map", levels.size(), levels.size() == 1 ? "" : "s"),
         depth,
         by_depth.size() > 1,
         {levels, true}});
  }
}

std::string flags_for(const Option& option, const std::vector<Option>& options) {
  const bool is_unique = std::ranges::all_of(options, [&](const Option& other) {
    return other.name != option.name || other.full_name == option.full_name;
  });
  return flag("level", is_unique ? option.name : option.full_name) +
         (option.is_one_of_depths ? fmt::format(" --depth {}", option.depth) : "");
}

[[noreturn]] void ask_for_level(const Node& project, std::vector<Option> options,
                                const std::string& cause) {
  constexpr size_t kMostListed = 200;
  std::erase_if(options, [](const Option& option) { return !option.is_listed(); });
  // Worlds go first, so that a long list of levels does not crowd them out.
  std::ranges::stable_partition(options, [](const Option& option) { return option.pick.is_world; });
  std::string message = cause + "; pick one of:";
  for (const Option& option : std::span(options).first(std::min(options.size(), kMostListed))) {
    message += fmt::format("\n  {}  ({})", flags_for(option, options), option.remark);
  }
  if (options.size() > kMostListed)
    message += fmt::format("\n  and {} more", options.size() - kMostListed);
  throw InputError(project.document->file(), message);
}

}  // namespace

Pick pick_levels(const Node& project, const std::string& name, std::optional<int32_t> depth) {
  std::vector<Option> options;
  add_options(project, options);
  for (const Node& world : project.list("worlds")) add_options(world, options);
  if (project.find("layerInstances") != nullptr) {
    options.push_back(
        {project.text("identifier"), {}, "this file", depth_of(project), false, {{&project}}});
  }
  if (options.empty()) project.fail("the project has no levels");

  std::vector<Option> meant = options;
  std::erase_if(meant, [&](const Option& option) {
    return !name.empty() && name != option.name && name != option.full_name;
  });
  if (meant.empty()) ask_for_level(project, options, "it has no level called " + excerpt(name));
  if (depth) {
    std::erase_if(meant, [&](const Option& option) { return option.depth != *depth; });
    if (meant.empty()) {
      ask_for_level(project, options,
                    fmt::format("{} has no level at depth {}", name.empty() ? "it" : name, *depth));
    }
  }
  // A depth speaks of a world. Without one, a level goes before a world that it would stand for.
  const auto is_preferred = [&](const Option& option) {
    if (depth) return option.pick.is_world;
    return option.is_listed() && !option.is_one_of_depths;
  };
  if (std::ranges::any_of(meant, is_preferred)) std::erase_if(meant, std::not_fn(is_preferred));
  if (meant.size() == 1) return meant[0].pick;
  ask_for_level(project, options,
                meant[0].is_one_of_depths && !depth
                    ? name + " has levels at several depths, and a map holds one"
                    : "several levels could be meant");
}

}  // namespace pf::compiler::ldtk
