#include "compiler/lower/grid/links.hpp"

#include <set>
#include <tuple>

#include "runtime/grid/links.hpp"

namespace pf::compiler {

std::vector<rt::GridLink> usable_links(const rt::GridView& grid) {
  std::vector<rt::GridLink> links;
  for (const rt::GridLink& link : grid.links) {
    if (rt::is_usable(grid, link)) links.push_back(link);
  }
  return links;
}

bool has_one_way_link(const rt::GridView& grid) {
  std::set<std::tuple<uint32_t, uint32_t, rt::Cost>> there;
  std::set<std::tuple<uint32_t, uint32_t, rt::Cost>> back;
  for (const rt::GridLink& link : usable_links(grid)) {
    there.emplace(grid.cell_number(link.from), grid.cell_number(link.to), link.cost);
    back.emplace(grid.cell_number(link.to), grid.cell_number(link.from), link.cost);
  }
  return there != back;
}

}  // namespace pf::compiler
