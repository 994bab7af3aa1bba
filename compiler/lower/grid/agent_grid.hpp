#pragma once

#include "pf/compiler/build_options.hpp"
#include "runtime/grid/grid_storage.hpp"
#include "runtime/grid/links/link_storage.hpp"

namespace pf::compiler {

/// A grid as one agent sees it, with its links.
class AgentGrid {
 public:
  /// Throws if the map, the agent or a link breaks a rule.
  AgentGrid(const GridMap& map, const BuildOptions& options, const AgentOptions& agent);
  AgentGrid(const AgentGrid&) = delete;
  AgentGrid& operator=(const AgentGrid&) = delete;

  const rt::GridView& view() const { return view_; }
  /// The cells before the agent's size is applied.
  const rt::GridView& ground() const { return ground_.view(); }

 private:
  void add_links(const GridMap& map, const std::vector<Link>& links);

  rt::GridStorage ground_;
  rt::GridStorage places_;
  rt::LinkStorage links_;
  rt::GridView view_;
};

}  // namespace pf::compiler
