// The solvers of a weighted graph. A graph is its own lowered form, so each is a thin layer over a
// search in core/.
#pragma once

#include <tuple>

#include "runtime/core/ch/guided_search.hpp"
#include "runtime/core/labels/label_search.hpp"
#include "runtime/core/solver_base.hpp"
#include "runtime/graph/graph_targets.hpp"

namespace pf::rt {

class GraphIndexSolver : public SolverBase<GraphContext> {
 protected:
  bool allocate_lists(GraphContext& context, size_t most_hubs) {
    context_ = &context;
    return context.reserve_path(context.vertex_count() + 1) &&
           hubs_.allocate(allocator(), most_hubs);
  }
  std::span<const HubCost> hubs_in_whole_weights() {
    if (const Cost scale = context_->graph().cost_scale; scale > 1) {
      for (HubCost& hub : hubs_) hub.cost /= scale;
    }
    return hubs_;
  }

  List<HubCost> hubs_;
};

class GraphLabelSolver : public GraphIndexSolver {
 public:
  static constexpr Family kFamily = Family::kLabels;

  bool allocate(GraphContext& context) {
    const Labels& labels = *context.agent().labels;
    return allocate_lists(context, labels.longest_label) && search_.allocate(allocator(), labels);
  }
  pf_status advance(uint64_t /*work_budget*/) {
    meeting_ = taken_ != nullptr && taken_->ends == ends_
                   ? taken_->meeting
                   : search_.meet_vertices(ends_[kForward], ends_[kBackward]);
    return found(meeting_.cost);
  }
  pf_status trace(size_t /*wanted_points*/) {
    return search_.unpack(meeting_, context_->path) ? PF_OK : PF_DAMAGED;
  }
  size_t hub_count() const { return context_->agent().labels->hub_count(); }
  std::span<const HubCost> hubs(Side side, Vertex place) {
    search_.list_vertex_hubs(side, place, hubs_);
    return hubs_in_whole_weights();
  }

  struct Work {
    std::array<Vertex, 2> ends;
    Meeting meeting;
    std::array<uint32_t, 2> climbed;
  };
  // A query is shorter than a wait for memory, so the labels get two stages to arrive in.
  enum Stage : size_t { kLoadBounds, kLoadLabels, kWait, kMeet };
  static constexpr size_t kCostStages = kMeet + 1;
  /// The rest each load more of the climb to the hub.
  static constexpr size_t kStages = kCostStages + 6;
  void expect_batch(size_t /*count*/) const {}
  void work_ahead(size_t stage, Work& work) {
    for (const Side side : {kForward, kBackward}) {
      if (stage == kLoadBounds) search_.expect_bounds(side, work.ends[side]);
      if (stage == kLoadLabels) search_.expect_label(side, work.ends[side]);
    }
    if (stage == kMeet) {
      work.meeting = search_.meet_vertices(work.ends[kForward], work.ends[kBackward]);
      work.climbed = work.meeting.nodes;
      search_.expect_nodes(work.climbed);
    } else if (stage > kMeet && work.meeting.cost != kNoCost) {
      search_.expect_climb(work.climbed);
    }
  }
  void take_up(const Work* work) { taken_ = work; }

 private:
  LabelSearch search_;
  Meeting meeting_;
  const Work* taken_ = nullptr;
};

class GraphChSolver : public GraphIndexSolver {
 public:
  static constexpr Family kFamily = Family::kCh;

  bool allocate(GraphContext& context) {
    return allocate_lists(context, context.vertex_count()) &&
           search_.allocate(context.options(), *context.agent().ch, false);
  }
  void begin(const Task<Vertex>& task) {
    SolverBase::begin(task);
    search_.use(task.method);
  }
  pf_status advance(uint64_t /*work_budget*/) {
    const Anchor source{ends_[kForward], 0};
    const Anchor target{ends_[kBackward], 0};
    const Coordinates& coordinates = context_->graph().coordinates;
    return found(search_.find({&source, 1}, {&target, 1}, kNoCost, [&](Side side, Vertex vertex) {
      return coordinates.heuristic(vertex, ends_[opposite(side)]);
    }));
  }
  pf_status trace(size_t /*wanted_points*/) {
    return search_.unpack(context_->path) ? PF_OK : PF_DAMAGED;
  }
  Effort effort() const { return Effort::of(search_); }
  size_t hub_count() const { return context_->vertex_count(); }
  std::span<const HubCost> hubs(Side side, Vertex place) {
    const Anchor anchor{place, 0};
    search_.list_hubs(side, {&anchor, 1}, hubs_);
    return hubs_in_whole_weights();
  }

 private:
  ChSearch search_;
};

class GraphTreeSolver : public SolverBase<GraphContext> {
 public:
  static constexpr Family kFamily = Family::kTrees;

  bool allocate(GraphContext& context) {
    context_ = &context;
    return context.reserve_path(context.vertex_count());
  }
  pf_status advance(uint64_t /*work_budget*/) {
    route_ = context_->agent().trees->route(ends_[kForward], ends_[kBackward]);
    return found(route_.cost);
  }
  pf_status trace(size_t /*wanted_points*/) {
    return context_->take_path([&](std::span<Vertex> room) {
      return context_->agent().trees->path(route_, ends_[kForward], ends_[kBackward], room);
    });
  }

 private:
  TreeRoute route_;
};

class GraphOnlineSolver : public SolverBase<GraphContext> {
 public:
  static constexpr Family kFamily = Family::kBestFirst;

  bool allocate(GraphContext& context) {
    context_ = &context;
    return context.allocate_search();
  }
  void begin(const Task<Vertex>& task) {
    const BakedGraph& graph = context_->graph();
    context_->search.begin(graph.view,
                           {task.method.guided ? graph.coordinates : Coordinates{}, task.weight},
                           task.start, task.goal);
  }
  pf_status advance(uint64_t work_budget) {
    const pf_status status = context_->search.advance(work_budget);
    return status == PF_OK ? found(context_->search.cost()) : status;
  }
  pf_status trace(size_t /*wanted_points*/) {
    return context_->take_path([&](std::span<Vertex> room) { return context_->search.path(room); });
  }
  Effort effort() const { return Effort::of(context_->search); }
};

struct GraphKind : GraphContext {
  using FloodTargets = GraphTargets;
  using Solvers = std::tuple<GraphLabelSolver, GraphChSolver, GraphTreeSolver, GraphOnlineSolver>;
  static constexpr std::array kAutomatic{PF_LABELS, PF_CH, PF_ASTAR};
};

}  // namespace pf::rt
