#include "compiler/geometry/area_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/base/quoting.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

constexpr std::string_view kMaterial = "material:";
constexpr std::string_view kObject = "object:";
constexpr std::string_view kNot = "not:";

std::span<const std::string> names_in(const Area& area, bool of_material) {
  return of_material ? std::span(&area.material, area.material.empty() ? 0 : 1) : area.objects;
}

std::string known_names(std::span<const Area> areas, bool of_material) {
  constexpr size_t kMostListed = 12;
  std::set<std::string> names;
  for (const Area& area : areas) {
    for (const std::string& name : names_in(area, of_material)) names.insert(excerpt(name));
  }
  const char* kind = of_material ? "materials" : "objects";
  if (names.empty()) return fmt::format("the file names no {}", kind);
  const size_t listed = std::min(names.size(), kMostListed);
  return fmt::format(
      "the {} are {}{}", kind,
      fmt::join(names.begin(), std::next(names.begin(), static_cast<ptrdiff_t>(listed)), ", "),
      listed < names.size() ? fmt::format(" and {} more", names.size() - listed) : "");
}

/// Whether `name` fits a pattern with `*` and `?`. Windows has no fnmatch.
bool matches_wildcards(std::string_view pattern, std::string_view name) {
  // On a mismatch, the last `*` takes one more byte, and matching goes on after it.
  size_t after_star = 0, star_end = 0, place = 0;
  for (size_t next = 0; next < name.size();) {
    const char wanted = place < pattern.size() ? pattern[place] : '\0';
    if (wanted == '*') {
      after_star = ++place;
      star_end = next;
    } else if (wanted == '?' || (wanted != '\0' && wanted == name[next])) {
      ++place;
      ++next;
      // `?` stands for a whole UTF-8 character.
      while (wanted == '?' && next < name.size() && (name[next] & 0xC0) == 0x80) ++next;
    } else if (after_star != 0) {
      place = after_star;
      next = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', place) == std::string_view::npos;
}

// `words` is the option as the user gave it.
std::vector<bool> picked_areas(std::span<const Area> areas, std::string_view selector,
                               const std::string& words) {
  const bool inverts = selector.starts_with(kNot);
  if (inverts) selector.remove_prefix(kNot.size());
  const bool of_material = selector.starts_with(kMaterial);
  if (!of_material && !selector.starts_with(kObject)) {
    throw Error(words + ": on a mesh, the selector is material:NAME or object:NAME");
  }
  const std::string pattern(selector.substr((of_material ? kMaterial : kObject).size()));
  std::vector<bool> picked;
  for (const Area& area : areas) {
    picked.push_back(std::ranges::any_of(names_in(area, of_material), [&](const std::string& name) {
      return matches_wildcards(pattern, name);
    }));
  }
  if (std::ranges::count(picked, true) == 0) {
    throw Error(fmt::format("{} picks no face; {}", words, known_names(areas, of_material)));
  }
  if (inverts) picked.flip();
  return picked;
}

void set_use(std::vector<AreaUse>& uses, const std::vector<bool>& picked, AreaUse use) {
  for (size_t area = 0; area < uses.size(); ++area) {
    if (picked[area]) uses[area] = use;
  }
}

// Blocking beats opening, whatever their order, as it does on a grid.
void apply_area_rules(std::span<const Area> areas, std::span<const TerrainRule> rules,
                      std::vector<AreaUse>& uses) {
  for (const Terrain terrain : {kPlain, kBlocked}) {
    for (const TerrainRule& rule : rules) {
      if ((rule.terrain == kBlocked) != (terrain == kBlocked) || rule.selector == "none") continue;
      set_use(uses, picked_areas(areas, rule.selector, flag(rule)),
              terrain == kBlocked ? AreaUse::kUnwalkable : AreaUse::kOpen);
    }
  }
}

}  // namespace

std::vector<AreaUse> area_uses(std::span<const Area> areas, const ImportOptions& options,
                               std::span<const TerrainRule> agent_rules) {
  std::vector<AreaUse> uses(areas.size(), AreaUse::kOpen);
  apply_area_rules(areas, options.rules, uses);
  apply_area_rules(areas, agent_rules, uses);
  for (const std::string& name : options.excluded) {
    const bool is_selector =
        name.starts_with(kMaterial) || name.starts_with(kObject) || name.starts_with(kNot);
    const std::string selector = is_selector ? name : std::string(kObject) + name;
    set_use(uses, picked_areas(areas, selector, flag("exclude", name)), AreaUse::kExcluded);
  }
  return uses;
}

std::vector<double> area_costs(std::span<const Area> areas, const ImportOptions& options,
                               std::span<const TerrainRule> agent_rules) {
  std::vector<double> costs(areas.size(), 1);
  for (const std::span<const TerrainRule> rules : {std::span(options.rules), agent_rules}) {
    for (const TerrainRule& rule : rules) {
      if (rule.terrain == kBlocked || rule.selector == "none") continue;
      const std::vector<bool> picked = picked_areas(areas, rule.selector, flag(rule));
      for (size_t area = 0; area < areas.size(); ++area) {
        if (picked[area]) costs[area] = static_cast<double>(rule.terrain) / kPlain;
      }
    }
  }
  return costs;
}

}  // namespace pf::compiler
