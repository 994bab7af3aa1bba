#include "compiler/emit/write_grid.hpp"

#include "compiler/base/node_heap.hpp"
#include "compiler/lower/grid/links.hpp"
#include "runtime/grid/islands.hpp"
#include "schema/grid_generated.h"

namespace pf::compiler {
namespace {

std::span<const uint64_t> words_of(const rt::BitGrid& grid) {
  return {grid.words, rt::BitGrid::word_count(grid.width, grid.height)};
}

auto write_cells(SectionWriter& writer, const rt::CellSet& cells) {
  const auto rows = writer.array(words_of(cells.rows));
  const auto columns = writer.array(words_of(cells.columns));
  return schema::CreateCellSet(writer.builder(), rows, columns);
}

auto write_hints(SectionWriter& writer, const rt::SubgoalHints& hints) {
  const auto rows = writer.array(hints.rows);
  const auto columns = writer.array(hints.columns);
  return schema::CreateSubgoalHints(writer.builder(), rows, columns);
}

}  // namespace

Section write_grid(SectionKind kind, const rt::GridView& grid, rt::Cell origin) {
  rt::IslandStorage islands;
  require_memory(islands.create({}, grid));
  uint64_t open_cells = 0;
  for (const uint64_t word : words_of(grid.open.rows)) open_cells += std::popcount(word);

  SectionWriter writer(kind);
  const auto open = write_cells(writer, grid.open);
  const auto terrain =
      writer.array(std::span(grid.terrain, grid.terrain != nullptr ? grid.cell_count() : 0));
  const auto links = writer.structs<schema::GridLink>(grid.links);
  const auto runs_before = writer.array(islands.view().runs_before);
  const auto island_of_run = writer.records(
      islands.run_count(), [&](size_t run) { return fields(islands.view().island_of_run[run]); });
  const auto if_present = [&](const uint8_t* cells) {
    return cells != nullptr ? writer.array(std::span(cells, grid.cell_count()))
                            : flatbuffers::Offset<flatbuffers::Vector<uint8_t>>();
  };
  const auto step_masks = if_present(grid.step_masks);
  const auto barriers = if_present(grid.barriers);
  const schema::Point corner(origin.x, origin.y);
  return writer.finish(
      schema::CreateGrid(writer.builder(), grid.width(), grid.height(), &corner,
                         static_cast<uint8_t>(grid.moves), open, terrain, grid.least_terrain, links,
                         has_one_way_link(grid) || grid.has_one_way_steps, runs_before,
                         island_of_run, grid.usual.terrain, grid.usual.discount, step_masks,
                         barriers, grid.has_one_way_steps),
      {{"open cells", open_cells}, {"islands", islands.island_count()}});
}

Section write_subgoals(const rt::Subgoals& subgoals) {
  SectionWriter writer(SectionKind::Connector);
  const auto falling = write_cells(writer, subgoals.falling_free);
  const auto rising = write_cells(writer, subgoals.rising_free);
  const auto falling_hints = write_hints(writer, subgoals.falling_hints);
  const auto rising_hints = write_hints(writer, subgoals.rising_hints);
  const auto vertices_before = writer.array(subgoals.vertices_before);
  const auto cells = writer.structs<schema::Point>(subgoals.cells);
  return writer.finish(schema::CreateGridConnector(writer.builder(), falling, rising, falling_hints,
                                                   rising_hints, vertices_before, cells),
                       {{"vertices", subgoals.cells.size()}});
}

Section write_subgoal_cells(const rt::Subgoals& subgoals) {
  SectionWriter writer(SectionKind::Connector);
  const auto cells = writer.structs<schema::Point>(subgoals.cells);
  schema::GridConnectorBuilder connector(writer.builder());
  connector.add_cells(cells);
  return writer.finish(connector.Finish(), {{"vertices", subgoals.cells.size()}});
}

}  // namespace pf::compiler
