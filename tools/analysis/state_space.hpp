#pragma once

#include <memory>
#include <optional>

#include "compiler/base/random.hpp"
#include "compiler/lower/graph.hpp"
#include "tools/analysis/agent_map.hpp"

namespace pf::compiler {

/// Best paths between one state and all others.
struct PathTree {
  std::vector<Vertex> reached;
  // Both arrays are indexed by state.
  std::vector<Cost> cost;      ///< kNoCost if unreached.
  std::vector<Vertex> parent;  ///< The root is its own parent.

  Vertex farthest() const {
    return std::ranges::max(reached, {}, [&](Vertex state) { return cost[state]; });
  }
};

/// A map as a plain search sees it: a grid's open cells, a graph's nodes, or a mesh's faces, joined
/// centre to centre. An any-angle grid counts as one with 8 moves. Threads may share it.
class StateSpace {
 public:
  virtual ~StateSpace() = default;

  /// The states, in rising order. Each is the number of a cell, a vertex or a face.
  const std::vector<Vertex>& states() const { return states_; }
  /// A number greater than every state, for sizing arrays.
  size_t bound() const { return states_.empty() ? 0 : states_.back() + 1; }

  virtual void list_arcs(Vertex state, std::vector<Arc>& arcs) const = 0;
  virtual uint32_t island(Vertex state) const = 0;
  /// Converts a cost to the source's units.
  virtual double length(Cost cost) const = 0;

  /// A state's point, as a query takes it.
  virtual pf_position centre(Vertex state) const = 0;
  virtual pf_position random_point(Vertex state, Random& /*random*/) const { return centre(state); }
  virtual double area(Vertex /*state*/) const { return 1; }

  /// Finds the best paths from `root` if the side is forward, and else those to it. The tree is
  /// valid until this thread's next call.
  virtual const PathTree& flood(Vertex root, Side side) const = 0;
  /// The states that A* expands for each state of its path, when guided by the straight line.
  /// Nothing on a graph without coordinates. There must be a path.
  virtual std::optional<double> expansions_per_step(Vertex start, Vertex goal) const = 0;

 protected:
  std::vector<Vertex> states_;
};

/// `map` must outlive the result.
std::unique_ptr<StateSpace> states_of(const AgentMap& map);
std::unique_ptr<StateSpace> states_of_grid(const rt::BakedGrid& grid);

Graph graph_of(const rt::GraphView& view);
rt::RealPoint face_centre(const rt::MeshView& mesh, uint32_t face);

/// `count` of `items`, or all if there are fewer, chosen without replacement.
std::vector<Vertex> sample_of(std::span<const Vertex> items, size_t count, Random& random);

}  // namespace pf::compiler
