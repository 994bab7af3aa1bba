#include "compiler/import/level/rules/marked_walls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/import/flags.hpp"
#include "compiler/import/level/rules/candidates.hpp"
#include "compiler/import/level/rules/one_way.hpp"
#include "compiler/import/level/rules/selection.hpp"

namespace pf::compiler {
namespace {

/// Checks one marker against the level, and asks for a rule at the first doubt.
class WallCheck {
 public:
  WallCheck(const Level& level, const std::string& marker)
      : level_(level),
        marker_(marker),
        has_lines_(!select(level, marker).walls.empty()),
        walls_(select(level, marker).cells),
        open_(all_cells(level) - walls_) {}

  void check_extent() const {
    if (open_.none()) doubt("that is every cell");
    if (walls_.none() && !has_lines_) doubt("none lies inside the level");
  }

  void check_against(const NamedChoice& other) const {
    const Selection selection = select(level_, other.selector);
    if (other.choice->role == Role::kHint) {
      const size_t extra = (selection.cells & open_).count();
      if (extra != 0) doubt(fmt::format("{} may block {} more", other.selector, extra));
      if (!selection.walls.empty()) doubt(other.selector + " has lines between cells");
      return;
    }
    if (selection.cells != walls_) {
      doubt(fmt::format("{} marks {} and they differ", other.selector, selection.cells.count()));
    }
    if (selection.has_shapes) doubt("they are shapes, which can be fitted to cells in two ways");
    if (!selection.caveats.empty()) doubt(*selection.caveats.begin());
  }

  /// With walls alone, empty cells are the floor. Beside a drawn floor, they may be a void.
  void check_void() const {
    const CellSet floor = select(level_, kAnyTile).cells & open_;
    if (floor.any() && floor != open_) {
      doubt(
          fmt::format("{} more have no tile at all and may not be walkable; to block those too, "
                      "add --blocked not:{}",
                      (open_ - floor).count(), kAnyTile));
    }
  }

  void check_cost(const TerrainRule& rule) const {
    const CellSet cells = select(level_, rule.selector).cells;
    if (cells.any() && cells.is_subset_of(walls_)) doubt(flag(rule) + " picks only those walls");
  }

 private:
  [[noreturn]] void doubt(const std::string& reason) const {
    ask_for_rule(level_, fmt::format("{} marks {} as walls, but {}", marker_,
                                     counted_cells(walls_.count()), reason));
  }

  const Level& level_;
  const std::string& marker_;
  bool has_lines_;
  CellSet walls_;
  CellSet open_;
};

}  // namespace

std::optional<TerrainRule> marked_walls(const Level& level, std::span<const TerrainRule> costs,
                                        std::span<const NoEntryRule> no_entry) {
  std::vector<NamedChoice> signs = named_choices(level, Role::kHint);
  std::erase_if(signs,
                [&](const NamedChoice& sign) { return is_named_by(no_entry, sign.selector); });
  if (signs.empty()) return std::nullopt;
  const auto marker = std::ranges::find(signs, Role::kMarker,
                                        [](const NamedChoice& sign) { return sign.choice->role; });
  if (marker == signs.end()) ask_for_rule(level, "it does not mark its walls beyond doubt");

  const WallCheck check(level, marker->selector);
  check.check_extent();
  check.check_void();
  for (const NamedChoice& sign : signs) check.check_against(sign);
  for (const TerrainRule& rule : costs) check.check_cost(rule);
  return TerrainRule{marker->selector, kBlocked};
}

}  // namespace pf::compiler
