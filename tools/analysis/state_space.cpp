#include "tools/analysis/state_space.hpp"

#include <tbb/enumerable_thread_specific.h>

#include <numeric>
#include <set>

#include "compiler/index/labels/pruned_search.hpp"
#include "runtime/graph/graph_search.hpp"
#include "runtime/mesh/locate.hpp"

namespace pf::compiler {
namespace {

/// What graphs and meshes share.
class ListedStates : public StateSpace {
 public:
  explicit ListedStates(Graph graph)
      : graph_(std::move(graph)),
        hub_of_(graph_.vertex_count(), kNoHub),
        floods_([this] { return Flood{PrunedSearch(graph_, no_labels_, hub_of_)}; }) {
    states_.resize(graph_.vertex_count());
    std::iota(states_.begin(), states_.end(), 0);
    no_labels_.labels[0].resize(graph_.vertex_count());
  }

  void list_arcs(Vertex state, std::vector<Arc>& arcs) const override {
    arcs.assign(graph_.arcs()[state].begin(), graph_.arcs()[state].end());
  }

  const PathTree& flood(Vertex root, Side side) const override {
    auto& [search, tree] = floods_.local();
    tree.reached.clear();
    tree.cost.assign(bound(), kNoCost);
    tree.parent.resize(bound());
    // With no labels to prune by, this is Dijkstra's search.
    for (const TreeNode& node : search.grow(opposite(side), root)) {
      tree.reached.push_back(node.vertex);
      tree.cost[node.vertex] = node.cost;
      tree.parent[node.vertex] = tree.reached[node.parent];
    }
    return tree;
  }

  std::optional<double> expansions_per_step(Vertex start, Vertex goal) const override {
    if (coordinates_.points.empty()) return std::nullopt;
    bool ready = false;
    rt::GraphSearch& search = searches_.local(ready);
    if (!ready) require_memory(search.allocate({}, bound(), 0));
    const auto* arcs = reinterpret_cast<const uint8_t*>(graph_.arcs().items.data());
    const rt::GraphView view{graph_.arcs().first,
                             {arcs + offsetof(Arc, head), sizeof(Arc), UINT32_MAX},
                             {arcs + offsetof(Arc, cost), sizeof(Arc), UINT64_MAX}};
    search.begin(view, {coordinates_}, start, goal);
    search.advance();
    return static_cast<double>(search.expanded()) / static_cast<double>(search.path({}));
  }

 protected:
  rt::Coordinates coordinates_;

 private:
  struct Flood {
    PrunedSearch search;
    PathTree tree;
  };

  Graph graph_;
  HubLabels no_labels_;
  std::vector<uint32_t> hub_of_;
  mutable tbb::enumerable_thread_specific<Flood> floods_;
  mutable tbb::enumerable_thread_specific<rt::GraphSearch> searches_;
};

class GraphStates final : public ListedStates {
 public:
  explicit GraphStates(const rt::BakedGraph& baked)
      : ListedStates(graph_of(baked.view)), baked_(baked) {
    coordinates_ = baked.coordinates;
  }

  uint32_t island(Vertex state) const override { return baked_.island.id(state); }
  double length(Cost cost) const override { return baked_.weight(cost); }
  pf_position centre(Vertex state) const override {
    return {static_cast<double>(baked_.first_node) + state, 0, 0};
  }

 private:
  const rt::BakedGraph& baked_;
};

Graph face_graph(const rt::MeshView& mesh) {
  const auto centre = [&](uint32_t face) { return rounded(face_centre(mesh, face)); };
  Lists<Arc> arcs;
  for (uint32_t face = 0; face < mesh.face_count(); ++face) {
    const rt::MeshPoint from = centre(face);
    for (const rt::MeshEdge& edge : mesh.edges_of(face)) {
      if (edge.twin == rt::kNoEdge) continue;
      arcs.items.push_back({edge.beyond, walk_cost(from, centre(edge.beyond)) + 1});
    }
    for (const Vertex end : mesh.link_ends_in(face)) {
      if (!mesh.can_jump_from(end)) continue;
      const rt::MeshSpot landing = mesh.spot_of(mesh.other_end(end));
      arcs.items.push_back({landing.face, walk_cost(from, mesh.corners[end].at) +
                                              mesh.links[mesh.link_at(end)].cost +
                                              walk_cost(landing.at, centre(landing.face))});
    }
    arcs.close_list();
  }
  return Graph(arcs);
}

class MeshStates final : public ListedStates {
 public:
  explicit MeshStates(const rt::MeshView& mesh) : ListedStates(face_graph(mesh)), mesh_(mesh) {
    for (const Vertex face : states_) {
      const rt::MeshPoint at = rounded(face_centre(mesh, face));
      centres_.push_back({at.x, at.y});
    }
    coordinates_ = {centres_, rt::kCostPerStep};
    std::vector<Arc> arcs;
    for (const Vertex face : states_) {
      ListedStates::list_arcs(face, arcs);
      for (const Arc& arc : arcs) {
        const double apart = 1 + rt::Coordinates::length(centres_[face], centres_[arc.head]);
        coordinates_.cost_per_unit =
            std::min(coordinates_.cost_per_unit, static_cast<double>(arc.cost) / apart);
      }
    }
  }

  uint32_t island(Vertex state) const override { return mesh_.faces[state].island; }
  double length(Cost cost) const override {
    return static_cast<double>(cost) / mesh_.lattice.cost_scale();
  }
  pf_position centre(Vertex state) const override {
    return position_of(mesh_, {{centres_[state].x, centres_[state].y}, state});
  }

  double area(Vertex state) const override {
    double total = 0;
    for (const rt::MeshEdge& edge : mesh_.edges_of(state)) total += slice_area(edge);
    return total;
  }

  pf_position random_point(Vertex state, Random& random) const override {
    const std::span<const rt::MeshEdge> edges = mesh_.edges_of(state);
    const rt::MeshEdge* edge = edges.data();
    for (double left = random.fraction() * area(state) - slice_area(*edge);
         left > 0 && edge != &edges.back();)
      left -= slice_area(*++edge);
    const rt::RealPoint middle = face_centre(mesh_, state);
    const rt::RealPoint rim =
        real(edge->from) + real(mesh_.end_of(*edge) - edge->from) * random.fraction();
    const rt::RealPoint point = middle + (rim - middle) * std::sqrt(random.fraction());
    return position_of(mesh_, {rounded(point), state});
  }

 private:
  /// Of the triangle between an edge and its face's centre.
  double slice_area(const rt::MeshEdge& edge) const {
    const rt::MeshPoint middle{centres_[edge.face].x, centres_[edge.face].y};
    return std::abs(static_cast<double>(side_of(edge.from, mesh_.end_of(edge), middle))) / 2;
  }

  const rt::MeshView& mesh_;
  std::vector<rt::Coordinate> centres_;
};

}  // namespace

std::unique_ptr<StateSpace> states_of(const AgentMap& map) {
  if (map.kind() == PF_GRID) return states_of_grid(map.grid_agent().grid);
  if (map.kind() == PF_GRAPH) return std::make_unique<GraphStates>(map.graph());
  return std::make_unique<MeshStates>(map.mesh());
}

Graph graph_of(const rt::GraphView& view) {
  Lists<Arc> arcs{{view.first_arc.begin(), view.first_arc.end()}};
  for (uint32_t arc = 0; arc < view.first_arc.back(); ++arc)
    arcs.items.push_back({view.head.id(arc), view.cost[arc]});
  return Graph(arcs);
}

rt::RealPoint face_centre(const rt::MeshView& mesh, uint32_t face) {
  rt::RealPoint sum{};
  for (const rt::MeshEdge& edge : mesh.edges_of(face)) sum = sum + real(edge.from);
  return sum * (1.0 / static_cast<double>(mesh.edges_of(face).size()));
}

// Floyd's sampling method, whose time depends on the size of the sample and not on that of `items`.
std::vector<Vertex> sample_of(std::span<const Vertex> items, size_t count, Random& random) {
  std::set<size_t> taken;
  std::vector<Vertex> sample;
  for (size_t last = items.size() - std::min(count, items.size()); last < items.size(); ++last) {
    const size_t drawn = random.below(last + 1);
    const size_t index = taken.contains(drawn) ? last : drawn;
    taken.insert(index);
    sample.push_back(items[index]);
  }
  return sample;
}

}  // namespace pf::compiler
