#include <fmt/format.h>

#include "compiler/driver/exact_indexes.hpp"
#include "compiler/emit/write_grid.hpp"
#include "compiler/emit/write_hpa.hpp"
#include "compiler/emit/write_labels.hpp"
#include "compiler/emit/write_trees.hpp"
#include "compiler/index/grid_labels/grid_labels.hpp"
#include "compiler/lower/grid/agent_grid.hpp"
#include "compiler/lower/grid/subgoal_graph.hpp"
#include "runtime/grid/index/label_regions.hpp"

namespace pf::compiler {
namespace {

rt::HpaOptions checked_hpa_options(const rt::GridView& grid, const BuildOptions& options) {
  if (grid.moves == rt::Moves::kAnyAngle)
    throw Error("hpa does not serve --moves any; use --moves 4 or 8, or another --index");
  if (!hpa_options(options).valid()) {
    throw Error(fmt::format(
        "--cluster-size must be from {} to {}, and --levels from 1 to {}; leave them out to choose "
        "from the map",
        rt::kLeastClusterSize, rt::kMostClusterSize, rt::kMostHpaLevels));
  }
  return hpa_options(options);
}

void note_blocked_links(const rt::GridView& grid, rt::Cell origin, AgentBuild& build) {
  std::set<uint32_t> noted;
  for (const rt::GridLink& link : grid.links) {
    const rt::Cell end = grid.open.test(link.from) ? link.to : link.from;
    if (grid.open.test(end) || !noted.insert(link.id).second) continue;
    build.note(
        fmt::format("link {} ends on the blocked cell {},{}, so no path takes it until that opens",
                    link.id, end.x + origin.x, end.y + origin.y));
  }
}

}  // namespace

ExactChoice add_exact_indexes(const rt::GridView& grid, AgentBuild& build) {
  const SubgoalStorage storage(grid);
  const rt::Subgoals& subgoals = storage.view();
  GridConnector connector(grid, subgoals);
  Graph graph;
  return add_exact_indexes(
      Lowering{
          .kind = schema::MapKind::Grid,
          .vertex_count = subgoals.cells.size(),
          .region_count = rt::LabelRegions(grid).count(),
          .ch_connector = [&] { return write_subgoals(subgoals); },
          // Two sets of cells, each as a bit a cell by rows and by columns.
          .least_connector_bytes = uint64_t{grid.cell_count()} / 2 + subgoals.cells.size_bytes(),
          .is_straight = straightness_on(grid, subgoals),
          .sight_of =
              [&](Vertex vertex) {
                const auto seen =
                    static_cast<double>(connector.neighbours(subgoals.cells[vertex]).size());
                return Sight{seen, seen};
              },
          .graph = [&]() -> const Graph& { return graph = build_subgoal_graph(grid, subgoals); },
          .estimate_labels =
              [&](const HubLabels& labels, WorkMeter& meter) {
                return estimate_grid_labels(grid, subgoals, labels, meter);
              },
          .write_labels =
              [&](HubLabels labels, uint64_t, WorkMeter&) {
                std::vector<Section> sections = listed(write_labels(
                    label_grid(grid, subgoals, std::move(labels), build.options().progress)));
                // Labels need the subgoals' cells. If there is a ch, its connector section already
                // has them.
                if (!build.asked_for(Index::kHierarchy))
                  sections.push_back(write_subgoal_cells(subgoals));
                return sections;
              },
      },
      build);
}

void build_agent(const GridMap& map, AgentBuild& build) {
  const AgentGrid storage(map, build.options(), build.agent());
  const rt::GridView& grid = storage.view();
  build.add_map(write_grid(SectionKind::Grid, grid, map.origin));
  if (build.agent().size > 1)
    build.add_map(write_grid(SectionKind::Ground, storage.ground(), map.origin));
  note_blocked_links(grid, map.origin, build);
  const bool has_exact_index = build.wants_exact_index() && add_exact_indexes(grid, build).index;
  if (grid.moves == rt::Moves::kAnyAngle && !has_exact_index) {
    throw Error("--moves any needs labels or ch; name one in --index, or raise --budget");
  }
  if (build.asked_for(Index::kHpa) || (build.automatic() && grid.moves != rt::Moves::kAnyAngle)) {
    build.add_index(write_hpa(checked_hpa_options(grid, build.options())));
  }
  if (build.asked_for(Index::kTrees))
    build.add_index(write_trees(build_trees(grid, build.tree_options())));
}

}  // namespace pf::compiler
