#include "runtime/grid/read_grid.hpp"

#include "runtime/grid/index/label_regions.hpp"
#include "runtime/grid/step_rule.hpp"
#include "runtime/grid/trees/grid_trees.hpp"
#include "schema/grid_generated.h"
#include "schema/hpa_generated.h"

namespace pf::rt {
namespace {

bool bind_cells(const schema::CellSet& stored, int32_t width, int32_t height, bool trusted,
                CellSet& cells) {
  std::span<const uint64_t> rows;
  std::span<const uint64_t> columns;
  if (!bind_array(stored.rows(), rows) || rows.size() != BitGrid::word_count(width, height) ||
      !bind_array(stored.columns(), columns) ||
      columns.size() != BitGrid::word_count(height, width)) {
    return false;
  }
  cells = {{rows.data(), width, height}, {columns.data(), height, width}};
  return trusted || well_formed(cells);
}

// Whether `before` counts the bits of `bits_of(word)` in earlier words, up to `total`.
template <class BitsOf>
bool counts_bits(std::span<const uint32_t> before, size_t total, BitsOf bits_of) {
  size_t count = 0;
  for (size_t word = 0; word < before.size(); ++word) {
    if (before[word] != count) return false;
    count += static_cast<size_t>(std::popcount(bits_of(word)));
  }
  return count == total;
}

bool terrain_is_sound(const GridView& grid) {
  if (grid.terrain == nullptr) return grid.least_terrain == kPlain;
  bool sound = grid.least_terrain != kBlocked && grid.moves != Moves::kAnyAngle;
  for (int32_t y = 0; y < grid.height(); ++y) {
    for (int32_t x = 0; x < grid.width(); ++x) {
      const Terrain terrain = grid.terrain[grid.cell_number({x, y})];
      sound &= grid.open.test({x, y}) ? terrain >= grid.least_terrain : terrain == kBlocked;
    }
  }
  return sound;
}

bool links_are_sound(const GridView& grid) {
  uint32_t previous = 0;
  for (const GridLink& link : grid.links) {
    if (!grid.contains(link.from) || !grid.contains(link.to) || link.cost == 0 ||
        link.cost > kMaxLinkCost * grid.cost_scale() || link.id >= grid.links.size() ||
        grid.cell_number(link.from) < previous) {
      return false;
    }
    previous = grid.cell_number(link.from);
  }
  return true;
}

bool bind_islands(const schema::Grid& stored, bool trusted, BakedGrid& grid) {
  GridIslands& islands = grid.islands;
  const size_t runs = stored.islands()->count();
  if (!bind_array(stored.runs_before(), islands.runs_before) ||
      !bind_records(stored.islands(), runs, {&islands.island_of_run})) {
    return false;
  }
  islands.by_cell = islands.runs_before.empty() && runs != 0;
  if (islands.runs_before.empty()) return runs == 0 || runs == grid.view.cell_count();
  return islands.runs_before.size() == stored.open()->rows()->size() &&
         (trusted || counts_bits(islands.runs_before, runs, [&](size_t word) {
            return GridIslands::run_starts(grid.view.open.rows.words[word]);
          }));
}

bool bind_steps(const schema::Grid& stored, bool trusted, GridView& grid) {
  const auto bind = [&](const flatbuffers::Vector<uint8_t>* bytes, const uint8_t*& cells) {
    if (bytes != nullptr) cells = bytes->data();
    return bytes == nullptr || bytes->size() == grid.cell_count();
  };
  grid.diagonal_length = diagonal_length_of(grid.moves);
  grid.has_one_way_steps = stored.has_one_way_steps();
  return bind(stored.step_masks(), grid.step_masks) && bind(stored.barriers(), grid.barriers) &&
         (trusted || steps_are_sound(grid));
}

bool within(int32_t value, int32_t least, int32_t most) { return value >= least && value <= most; }

bool read_grid(const SectionBytes& section, BakedGrid& grid) {
  const auto* stored = section.root<schema::Grid>();
  if (stored == nullptr || !within(stored->width(), 1, kMaxGridSide) ||
      !within(stored->height(), 1, kMaxGridSide) ||
      stored->moves() > static_cast<uint8_t>(Moves::kLast)) {
    return false;
  }
  std::memcpy(&grid.origin, stored->origin(), sizeof grid.origin);
  grid.directed = stored->directed();
  GridView& view = grid.view;
  view.moves = static_cast<Moves>(stored->moves());
  view.least_terrain = stored->least_terrain();
  view.usual = {stored->usual_terrain(), stored->usual_discount()};
  std::span<const Terrain> terrain;
  if (!within(grid.origin.x, -kMaxOrigin, kMaxOrigin) ||
      !within(grid.origin.y, -kMaxOrigin, kMaxOrigin) ||
      !bind_cells(*stored->open(), stored->width(), stored->height(), section.trusted, view.open) ||
      !bind_array(stored->links(), view.links) || !bind_array(stored->terrain(), terrain) ||
      (!terrain.empty() && terrain.size() != view.cell_count())) {
    return false;
  }
  view.terrain = terrain.data();
  return bind_steps(*stored, section.trusted, view) &&
         bind_islands(*stored, section.trusted, grid) &&
         (section.trusted || (terrain_is_sound(view) && links_are_sound(view)));
}

// Labels need only the cells. A contraction hierarchy also `scans` for the subgoals around a point.
bool read_subgoals(const SectionBytes& section, const GridView& grid, bool scans,
                   Subgoals& subgoals) {
  const auto* stored = section.root<schema::GridConnector>();
  const auto is_open = [&](Cell cell) { return grid.contains(cell) && grid.open.test(cell); };
  if (stored == nullptr || !bind_array(stored->cells(), subgoals.cells) ||
      (!section.trusted && !std::ranges::all_of(subgoals.cells, is_open))) {
    return false;
  }
  if (!scans) return true;

  const auto bind = [&](const schema::CellSet* set, CellSet& cells) {
    return set != nullptr && bind_cells(*set, grid.width(), grid.height(), section.trusted, cells);
  };
  const auto bind_hints = [&](const schema::SubgoalHints* set, SubgoalHints& hints) {
    return set != nullptr && bind_array(set->rows(), hints.rows) &&
           hints.rows.size() == static_cast<size_t>(grid.height()) &&
           bind_array(set->columns(), hints.columns) &&
           hints.columns.size() == static_cast<size_t>(grid.width());
  };
  if (!bind_hints(stored->falling_hints(), subgoals.falling_hints) ||
      !bind_hints(stored->rising_hints(), subgoals.rising_hints) ||
      !bind(stored->falling_free(), subgoals.falling_free) ||
      !bind(stored->rising_free(), subgoals.rising_free) || stored->vertices_before() == nullptr ||
      !bind_array(stored->vertices_before(), subgoals.vertices_before) ||
      subgoals.vertices_before.size() != stored->rising_free()->rows()->size()) {
    return false;
  }
  if (section.trusted) return true;

  uint64_t free_walls = 0;
  const bool counted =
      counts_bits(subgoals.vertices_before, subgoals.cells.size(), [&](size_t word) {
        free_walls |=
            (subgoals.falling_free.rows.words[word] | subgoals.rising_free.rows.words[word]) &
            ~grid.open.rows.words[word];
        return subgoals.subgoals_in(grid, word);
      });
  return counted && free_walls == 0;
}

bool read_hpa(const AgentSections& sections, GridAgent& agent) {
  const auto* stored = sections[SectionKind::Hpa].root<schema::Hpa>();
  if (stored == nullptr || agent.grid.view.moves == Moves::kAnyAngle) return false;
  HpaOptions& options = agent.clusters.options;
  options = {stored->cluster_size(), stored->levels()};
  // Format 1 stored the levels that it chose, which suited its own search.
  if (sections.format_version == 1) options.levels = 0;
  agent.has_hpa = true;
  return options.valid();
}

bool read_ground(const AgentSections& sections, GridAgent& agent) {
  if (agent.size == 1) return true;
  BakedGrid ground;
  if (!(agent.size > 1 && agent.size <= kMaxGridSide) ||
      !read_grid(sections[SectionKind::Ground], ground))
    return false;
  agent.ground = ground.view;
  return !is_staggered(ground.view.moves) && ground.view.moves == agent.grid.view.moves &&
         ground.view.width() == agent.grid.view.width() &&
         ground.view.height() == agent.grid.view.height();
}

}  // namespace

bool read_agent(const AgentSections& sections, GridAgent& agent) {
  const GridView& grid = agent.grid.view;
  if (!read_grid(sections[SectionKind::Grid], agent.grid) || !read_ground(sections, agent) ||
      (sections.has(SectionKind::Hpa) && !read_hpa(sections, agent)) ||
      (sections.has(SectionKind::Trees) &&
       !read_grid_trees(sections[SectionKind::Trees], grid, agent.trees.emplace()))) {
    return false;
  }
  const bool has_ch = sections.has(SectionKind::Ch);
  return (!has_ch && !sections.has(SectionKind::Labels)) ||
         (read_subgoals(sections[SectionKind::Connector], grid, has_ch, agent.subgoals) &&
          agent.read_ch_and_labels(
              sections, {agent.subgoals.cells.size(), LabelRegions(grid).count(), true}));
}

}  // namespace pf::rt
