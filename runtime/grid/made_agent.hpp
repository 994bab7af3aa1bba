#pragma once

#include "runtime/grid/grid_storage.hpp"
#include "runtime/grid/links/link_storage.hpp"
#include "runtime/grid/read_grid.hpp"

namespace pf::rt {

/// Owns what lies behind one agent of a grid that a game made from its own tiles.
class MadeAgent {
 public:
  struct Tiles {
    const uint8_t* first;
    int32_t width, height;
  };

  /// Fills in `agent`. The tiles and the options have been checked.
  [[nodiscard]] pf_status create(Tiles tiles, const pf_grid_options& options,
                                 const pf_grid_agent& kind, std::span<const pf_grid_link> links,
                                 GridAgent& agent);

 private:
  bool copy_cells(Tiles tiles, const pf_grid_options& options, const pf_grid_agent& kind);

  Buffer<char> name_;
  GridStorage ground_;
  GridStorage places_;  ///< If the agent is larger than a cell.
  LinkStorage links_;
  IslandStorage islands_;
};

}  // namespace pf::rt
