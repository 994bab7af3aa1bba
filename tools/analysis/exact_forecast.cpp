#include "tools/analysis/exact_forecast.hpp"

#include <tbb/parallel_invoke.h>

#include "compiler/base/node_heap.hpp"
#include "compiler/emit/write_ch.hpp"
#include "compiler/emit/write_grid.hpp"
#include "compiler/emit/write_labels.hpp"
#include "compiler/index/ch/build_ch.hpp"
#include "compiler/index/grid_labels/grid_labels.hpp"
#include "compiler/index/mesh_labels/mesh_labels.hpp"
#include "compiler/lower/grid/subgoal_graph.hpp"
#include "compiler/lower/mesh/corner_sight.hpp"
#include "compiler/lower/mesh/write_mesh.hpp"
#include "runtime/core/ch/guided_search.hpp"
#include "runtime/core/ch/read_ch.hpp"
#include "runtime/grid/grid_storage.hpp"
#include "runtime/mesh/connector.hpp"
#include "tools/analysis/state_space.hpp"

namespace pf::compiler {
namespace {

constexpr double kFirstPieceVertices = 5'000;
constexpr double kMostPieceEntries = 3'000'000;
constexpr int kSampledQueries = 200;

using DrawAnchors = std::function<std::vector<Anchor>(Random&)>;
using EstimateLabels = std::function<LabelEstimate(const HubLabels&)>;

void measure_ch(const Contraction& contraction, const DrawAnchors& draw, uint64_t seed,
                ExactCosts& costs, const IsStraight& is_straight = {}) {
  const Section section = write_ch(contraction, is_straight);
  costs.ch_bytes = static_cast<double>(section.bytes.size());
  rt::ContractionHierarchy hierarchy;
  rt::ChSearch search;
  const rt::SectionBytes bytes{{section.bytes.data(), section.bytes.size()}, true};
  if (contraction.order.empty() || !read_ch(bytes, contraction.order.size(), hierarchy)) return;
  require_memory(search.allocate({}, hierarchy, false));
  search.use(rt::traits_of(PF_CH));
  Random random(seed);
  for (int query = 0; query < kSampledQueries; ++query) {
    const std::vector<Anchor> sources = draw(random);
    search.find(sources, draw(random), kNoCost, [](Side, Vertex) { return Cost{0}; });
    costs.ch_work += static_cast<double>(search.expanded()) / kSampledQueries;
  }
}

/// What is known of the whole graph while a piece of it is measured.
struct WholeGraph {
  double vertices = 0;
  bool has_too_many_entries = false;  ///< Its labels would be too large to read a ch off them.
};

ExactCosts measure(const Graph& piece, const WholeGraph& whole, const EstimateLabels& estimate,
                   const DrawAnchors& draw, uint64_t seed, const IsStraight& is_straight = {}) {
  ExactCosts costs{.vertices = static_cast<double>(piece.vertex_count())};
  WorkMeter unlimited;
  const HubLabels hubs = *build_hub_labels(piece, UINT64_MAX, unlimited, {});
  costs.hub_entries = static_cast<double>(hubs.entry_count);
  // The piece's hierarchy must be made in the way that the whole graph's would be.
  costs.ch_is_of_labels =
      !whole.has_too_many_entries &&
      ch_wants_labels(piece.mean_degree(), static_cast<uint64_t>(whole.vertices));
  const HubLabels* offered = costs.ch_is_of_labels ? &hubs : nullptr;
  tbb::parallel_invoke(
      [&] { measure_ch(*build_ch(piece, offered, unlimited, {}), draw, seed, costs, is_straight); },
      [&] {
        const LabelEstimate labels = estimate(hubs);
        costs.label_bytes = static_cast<double>(labels.bytes);
        costs.label_work = 2 * labels.entries_per_label;
      });
  return costs;
}

/// A piece cut from the middle of a grid, without links.
class GridPiece {
 public:
  GridPiece(const rt::GridView& whole, double share)
      : grid_(share < 1 ? crop(whole, std::sqrt(share)) : whole), subgoals_(grid_) {}

  double vertices() const { return static_cast<double>(subgoals_.view().cells.size()); }

  ExactCosts costs(const WholeGraph& whole, uint64_t seed) const {
    std::vector<rt::Cell> open;
    for (int32_t y = 0; y < grid_.height(); ++y) {
      for (int32_t x = 0; x < grid_.width(); ++x) {
        if (grid_.open.test({x, y})) open.push_back({x, y});
      }
    }
    GridConnector connector(grid_, subgoals_.view());
    return measure(
        build_subgoal_graph(grid_, subgoals_.view()), whole,
        [&](const HubLabels& hubs) {
          WorkMeter unlimited;
          return estimate_grid_labels(grid_, subgoals_.view(), hubs, unlimited);
        },
        [&](Random& random) {
          const std::span<const Anchor> anchors =
              connector.anchors(open[random.below(open.size())]);
          return std::vector(anchors.begin(), anchors.end());
        },
        seed, straightness_on(grid_, subgoals_.view()));
  }

 private:
  rt::GridView crop(const rt::GridView& whole, double scale) {
    const auto width = static_cast<int32_t>(std::ceil(whole.width() * scale));
    const auto height = static_cast<int32_t>(std::ceil(whole.height() * scale));
    const rt::Cell corner{(whole.width() - width) / 2, (whole.height() - height) / 2};
    std::vector<rt::Terrain> terrain;
    std::vector<uint8_t> barriers;
    for (int32_t y = corner.y; y < corner.y + height; ++y) {
      for (int32_t x = corner.x; x < corner.x + width; ++x) {
        terrain.push_back(whole.terrain_at({x, y}));
        barriers.push_back(whole.barriers_at({x, y}));
      }
    }
    require_memory(storage_.create({}, width, height, moves_from(corner, whole.moves),
                                   terrain.data(), barriers.data()));
    return storage_.view();
  }

  rt::GridStorage storage_;
  rt::GridView grid_;
  SubgoalStorage subgoals_;
};

/// A piece of a graph: the nodes that a breadth-first search meets first.
class GraphPiece {
 public:
  GraphPiece(const rt::GraphView& whole, double share) {
    const auto wanted = static_cast<size_t>(share * whole.vertex_count());
    std::vector<Vertex> number(whole.vertex_count(), kNoVertex);
    std::vector<Vertex> members;
    const auto admit = [&](Vertex vertex) {
      if (number[vertex] != kNoVertex || members.size() == wanted) return;
      number[vertex] = static_cast<Vertex>(members.size());
      members.push_back(vertex);
    };
    // The whole graph keeps its numbering, which breaks ties as it does in a build.
    if (share >= 1) {
      for (Vertex vertex = 0; vertex < whole.vertex_count(); ++vertex) admit(vertex);
    }
    Lists<Arc> arcs;
    for (Vertex seed = whole.vertex_count() / 2; arcs.size() < wanted; arcs.close_list()) {
      while (members.size() == arcs.size()) admit(seed++ % whole.vertex_count());
      const Vertex tail = members[arcs.size()];
      for (uint32_t arc = whole.first_arc[tail]; arc < whole.first_arc[tail + 1]; ++arc) {
        const Vertex head = whole.head.id(arc);
        admit(head);
        if (number[head] != kNoVertex) arcs.items.push_back({number[head], whole.cost[arc]});
      }
    }
    graph_ = Graph(arcs);
  }

  double vertices() const { return graph_.vertex_count(); }
  ExactCosts costs(const WholeGraph& whole, uint64_t seed) const {
    const auto any_vertex = [&](Random& random) {
      return std::vector<Anchor>{{random.below(graph_.vertex_count()), 0}};
    };
    return measure(graph_, whole, estimate_vertex_labels, any_vertex, seed);
  }

 private:
  Graph graph_;
};

// Each cost is taken to grow as a power of the vertex count, which is fitted to the two pieces. For
// sizes the power is kept from 1 to 1.5, which is that of an open plane, and for a query's work
// from 0 to 0.5.
ExactCosts extrapolate(const ExactCosts& small, const ExactCosts& large, double vertices) {
  const auto carry = [&](double ExactCosts::* cost, double least_power) {
    const double seen = std::log((large.*cost + 1) / (small.*cost + 1)) /
                        std::log((large.vertices + 2) / (small.vertices + 1));
    return large.*cost * std::pow(vertices / std::max(large.vertices, 1.0),
                                  std::clamp(seen, least_power, least_power + 0.5));
  };
  return {vertices,
          carry(&ExactCosts::hub_entries, 1),
          carry(&ExactCosts::label_bytes, 1),
          carry(&ExactCosts::label_work, 0),
          carry(&ExactCosts::ch_bytes, 1),
          carry(&ExactCosts::ch_work, 0)};
}

template <class Piece, class View>
ExactForecast forecast_by_pieces(const View& map, const WholeGraph& whole, uint64_t seed) {
  double share = 1;
  while (whole.vertices * share > kFirstPieceVertices) share /= 4;
  std::vector<ExactCosts> seen;
  for (; share <= 1; share *= 4) {
    const Piece piece(map, share);
    const auto grown_to = [&](double size) {
      return extrapolate(seen[seen.size() - 2], seen.back(), size);
    };
    if (seen.size() >= 2 && seen.back().vertices > 0 &&
        grown_to(piece.vertices()).hub_entries > kMostPieceEntries) {
      const ExactCosts costs = grown_to(whole.vertices);
      // A build would give up on those labels and contract instead, so measure again that way.
      if (costs.hub_entries > kMostEntriesForCh && seen.back().ch_is_of_labels)
        return forecast_by_pieces<Piece>(map, {whole.vertices, true}, seed);
      return {costs, true};
    }
    seen.push_back(piece.costs(whole, seed));
  }
  return {seen.back()};
}

ExactForecast forecast_grid(const rt::GridView& grid, uint64_t seed) {
  const SubgoalStorage subgoals(grid);
  ExactForecast forecast = forecast_by_pieces<GridPiece>(
      grid, {static_cast<double>(subgoals.view().cells.size())}, seed);
  forecast.costs.label_bytes +=
      static_cast<double>(write_subgoal_cells(subgoals.view()).bytes.size());
  forecast.costs.ch_bytes += static_cast<double>(write_subgoals(subgoals.view()).bytes.size());
  return forecast;
}

// A mesh's regions are split as its labels are made, so there is nothing to sample beforehand.
ExactForecast forecast_mesh(const rt::MeshView& mesh, uint64_t budget_bytes, uint64_t seed) {
  const Graph graph = lower_mesh(mesh, {});
  WorkMeter unlimited;
  const HubLabels hubs = *build_hub_labels(graph, UINT64_MAX, unlimited, {});
  ExactCosts costs{.label_bytes = static_cast<double>(budget_bytes)};
  rt::MeshConnector connector;
  require_memory(connector.allocate({}, mesh));
  const auto from_any_face = [&](Random& random) {
    const uint32_t face = random.below(mesh.face_count());
    const std::span<const Anchor> anchors =
        connector.anchors(kForward, {rounded(face_centre(mesh, face)), face}, rt::kNoFace);
    return std::vector(anchors.begin(), anchors.end());
  };
  measure_ch(*build_ch(graph, &hubs, unlimited, {}), from_any_face, seed, costs);

  std::optional<MeshLabels> labels = label_mesh(mesh, hubs, budget_bytes, unlimited, {});
  if (!labels) return {.costs = costs, .labels_given_up = true};
  for (const RegionLabel& region : labels->labels.regions[kForward])
    costs.label_work += 2 * static_cast<double>(region.entries.size()) / labels->view().count;
  const size_t regions = write_mesh_regions(labels->view()).bytes.size();
  costs.label_bytes =
      static_cast<double>(regions + write_labels(std::move(labels->labels)).bytes.size());
  return {costs};
}

}  // namespace

ExactForecast forecast_exact_indexes(const AgentMap& map, uint64_t budget_bytes, uint64_t seed) {
  if (map.kind() == PF_GRID) return forecast_grid(map.grid(), seed);
  if (map.kind() == PF_MESH) return forecast_mesh(map.mesh(), budget_bytes, seed);
  const rt::GraphView& graph = map.graph().view;
  return forecast_by_pieces<GraphPiece>(graph, {static_cast<double>(graph.vertex_count())}, seed);
}

}  // namespace pf::compiler
