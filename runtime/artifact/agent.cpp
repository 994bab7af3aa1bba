#include "runtime/artifact/agent.hpp"

#include "runtime/artifact/read_graph.hpp"
#include "runtime/artifact/read_grid.hpp"
#include "runtime/artifact/read_hierarchy.hpp"
#include "runtime/artifact/read_hpa.hpp"
#include "runtime/artifact/read_labels.hpp"
#include "runtime/artifact/read_trees.hpp"
#include "runtime/grid/blocks.hpp"
#include "runtime/mesh/read_mesh.hpp"

namespace pf::rt {
namespace {

using schema::SectionKind;

struct Sections {
  const Container& container;
  uint32_t agent;

  SectionBytes operator[](SectionKind kind) const { return container.section(agent, kind); }
  bool has(SectionKind kind) const { return (*this)[kind].present(); }
  bool has_exact_index() const { return has(SectionKind::Hierarchy) || has(SectionKind::Labels); }
};

bool read_exact_indexes(const Sections& sections, LabelShape shape, Agent& agent) {
  return (!sections.has(SectionKind::Hierarchy) ||
          read_hierarchy(sections[SectionKind::Hierarchy], shape.vertex_count,
                         agent.hierarchy.emplace())) &&
         (!sections.has(SectionKind::Labels) ||
          read_labels(sections[SectionKind::Labels], shape, agent.labels.emplace()));
}

bool read_ground(const Sections& sections, Agent& agent) {
  if (agent.size == 1) return true;
  BakedGrid ground;
  if (!(agent.size > 1 && agent.size <= kMaxGridSide) ||
      !read_grid(sections[SectionKind::Ground], ground))
    return false;
  agent.ground = ground.view;
  return ground.view.width() == agent.grid.view.width() &&
         ground.view.height() == agent.grid.view.height();
}

bool read_grid_agent(const Sections& sections, Agent& agent) {
  const GridView& grid = agent.grid.view;
  if (!read_grid(sections[SectionKind::Grid], agent.grid) || !read_ground(sections, agent) ||
      (sections.has(SectionKind::Hpa) && !read_hpa(sections[SectionKind::Hpa], grid, agent.hpa)) ||
      (sections.has(SectionKind::Trees) &&
       !read_grid_trees(sections[SectionKind::Trees], grid, agent.trees.emplace()))) {
    return false;
  }
  return !sections.has_exact_index() ||
         (read_subgoals(sections[SectionKind::Connector], grid,
                        sections.has(SectionKind::Hierarchy), agent.subgoals) &&
          read_exact_indexes(sections, {agent.subgoals.cells.size(), Blocks(grid).count(), true},
                             agent));
}

bool read_graph_agent(const Sections& sections, Agent& agent) {
  if (!read_graph(sections[SectionKind::Graph], agent.graph)) return false;
  const uint32_t count = agent.graph.view.vertex_count();
  return read_exact_indexes(sections, {count, count, false}, agent) &&
         (!sections.has(SectionKind::Trees) ||
          read_graph_trees(sections[SectionKind::Trees], count, agent.trees.emplace()));
}

}  // namespace

bool read_agent(const Container& container, uint32_t index, Agent& agent) {
  const schema::Agent& stored = *container.directory().agents()->Get(index);
  agent.name = stored.name()->c_str();
  agent.size = stored.size();
  const Sections sections{container, index};
  switch (container.directory().kind()) {
    case schema::MapKind::Grid:
      return read_grid_agent(sections, agent);
    case schema::MapKind::Graph:
      return read_graph_agent(sections, agent);
    case schema::MapKind::Mesh:
      return read_mesh({sections[SectionKind::Mesh], sections[SectionKind::Hierarchy],
                        sections[SectionKind::Connector], sections[SectionKind::Labels]},
                       agent, agent.mesh);
    default:
      return false;
  }
}

}  // namespace pf::rt
