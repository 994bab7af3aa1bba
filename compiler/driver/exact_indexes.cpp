#include "compiler/driver/exact_indexes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compiler/base/byte_size.hpp"
#include "compiler/base/random.hpp"
#include "compiler/emit/write_ch.hpp"
#include "compiler/index/ch/build_ch.hpp"
#include "compiler/index/ch/label_forecast.hpp"
#include "compiler/index/small_cuts.hpp"

namespace pf::compiler {
namespace {

// Lower bounds on the size of any real index, so that one that cannot fit is not attempted.
constexpr uint64_t kLeastBytesPerVertex = 8;
constexpr uint64_t kLeastBytesPerRegion = 8;
// Labels are skipped only if their estimated size passes the budget by this factor, since the
// estimate may be too high.
constexpr double kEstimateMargin = 1.2;
// With room for fewer entries than this in each label, the labels may well not fit.
constexpr uint64_t kUsualLabel = 64;
// Labels choose their own order of hubs, which seldom leaves less than this share of the entries
// that the order of a contraction would.
constexpr double kOwnOrderShare = 0.8;

// What a query spends on each vertex in sight of its ends.
constexpr Work kLabelWorkPerAnchor = 50;
constexpr Work kChWorkPerAnchor = 200;
// The least that lowering a map and building either index takes.
constexpr Work kLeastWorkPerVertex = 4000;
constexpr Work kLeastWorkPerAnchor = 300;
constexpr Work kLeastWorkPerRegion = 3000;  // For labels only.

// What the builders are expected to take, before either has started.
struct Outlook {
  double label_entries = 0;
  Work labelling = 0;
  Work contracting = 0;
};

// Labels grow with the square root of the vertex count, and contraction leaves a fifth of the
// vertices, each joined to all the others.
Outlook outlook_without_cuts(double vertices) {
  const double entries = 3 * vertices * std::sqrt(vertices);
  const double core = vertices / 5;
  return {entries, 2000 * entries, core * core * core};
}

Sight mean_sight(const Lowering& lowering) {
  if (!lowering.sight_of || lowering.vertex_count == 0) return {};
  const size_t count = std::clamp<size_t>(lowering.vertex_count / 64, 8, 64);
  const double share = 1 / static_cast<double>(count);
  Random random(1);
  Sight mean;
  for (size_t drawn = 0; drawn < count; ++drawn) {
    const Sight one = lowering.sight_of(random.below(lowering.vertex_count));
    mean.vertices += one.vertices * share;
    mean.arcs += one.arcs * share;
    mean.merging += one.merging * share;
  }
  return mean;
}

class ExactIndexes {
 public:
  ExactIndexes(const Lowering& lowering, AgentBuild& build)
      : lowering_(lowering),
        build_(build),
        vertices_(static_cast<double>(lowering.vertex_count)),
        least_labels_(2 * lowering.vertex_count * kLeastBytesPerVertex +
                      lowering.region_count * kLeastBytesPerRegion),
        least_ch_(lowering.vertex_count * kLeastBytesPerVertex + lowering.least_connector_bytes),
        most_entries_(build.room() / lowering.least_entry_bytes),
        wants_labels_(build.automatic() || build.asked_for(Index::kLabels)),
        wants_ch_(build.automatic() || build.asked_for(Index::kHierarchy)) {}

  ExactChoice add() && {
    if (!build_.fits("labels and ch", "over ", std::min(least_labels_, least_ch_))) return {};
    if (build_.automatic()) sight_ = mean_sight(lowering_);
    label_meter_ = build_.meter_for(lowering_.kind, kLabelWorkPerAnchor * sight_.vertices);
    degree_ = sight_.arcs;
    rule_out(outlook_by_shape());
    if (!wants_labels_ && !wants_ch_) return choice_;

    const Graph& graph = lowering_.graph();
    degree_ = graph.mean_degree();
    if (label_meter_.is_limited() && !has_small_cuts(graph))
      rule_out(outlook_without_cuts(vertices_));
    if (wants_ch_ && least_ch_ <= build_.room()) prepare_ch(graph);
    if (wants_labels_) add_labels(graph);
    if (build_.automatic() && choice_.index) return choice_;
    rule_out({});
    if (wants_ch_) add_ch(graph);
    return choice_;
  }

 private:
  Work ch_query_work() const { return kChWorkPerAnchor * sight_.vertices; }
  WorkMeter ch_meter() const { return build_.meter_for(lowering_.kind, ch_query_work()); }
  bool online_beats_ch() const {
    return sight_.vertices > 0 && ch_query_work() >= build_.online_query_work(lowering_.kind);
  }
  bool ch_is_of_labels() const { return ch_wants_labels(degree_, lowering_.vertex_count); }

  Outlook outlook_by_shape() const {
    const Work least = vertices_ * (kLeastWorkPerVertex + kLeastWorkPerAnchor * sight_.vertices);
    return {.labelling = std::max(least, usual_labelling_work(lowering_.vertex_count, degree_)),
            .contracting = std::max(least, usual_contraction_work(vertices_, degree_))};
  }

  // The ch is judged only once labels are out, since it matters only then.
  void rule_out(const Outlook& outlook) {
    // A label has at least about as many entries as its vertex has arcs.
    const Work merging = static_cast<double>(lowering_.region_count) * kLeastWorkPerRegion +
                         vertices_ * degree_ * sight_.merging;
    if (wants_labels_ && (least_labels_ > build_.room() ||
                          outlook.label_entries > static_cast<double>(most_entries_) ||
                          !label_meter_.affords(outlook.labelling + merging))) {
      leave_out_labels();
    }
    if (wants_labels_ || !wants_ch_) return;
    wants_ch_ = build_.fits("ch", "over ", least_ch_);
    if (!wants_ch_) return;
    const Work work =
        ch_is_of_labels() ? std::min(outlook.labelling, outlook.contracting) : outlook.contracting;
    if (!ch_meter().affords(work)) {
      wants_ch_ = false;
      note_not_repaid(Index::kHierarchy);
    } else if (choice_.not_repaid.contains(Index::kLabels) && online_beats_ch()) {
      // Labels that gain too little are a sign of fast online search, which a ch might slow down.
      wants_ch_ = false;
      note_not_repaid(Index::kHierarchy, "online search is as fast on this map");
    }
  }

  void note_not_repaid(
      Index index, std::string_view reason = "too slow to build for the gain over online search") {
    choice_.not_repaid.insert(index);
    build_.note(
        fmt::format("left out {0}: {1}; --index {0} builds it anyway", index_name(index), reason));
  }

  void leave_out_labels() { leave_out_labels("over " + byte_size(build_.room())); }
  void leave_out_labels(const std::string& size) {
    wants_labels_ = false;
    if (label_meter_.refused()) return note_not_repaid(Index::kLabels);
    build_.refuse(
        Index::kLabels,
        fmt::format("would take {}, and an index is limited to 2 GiB; use --index ch", size));
    build_.note(fmt::format("left out labels: they would take {}, and {} is left of --budget", size,
                            byte_size(build_.bytes_left())));
  }

  // Does the work for a ch that must come before the labels are written, or that says whether they
  // would fit.
  void prepare_ch(const Graph& graph) {
    if (ch_is_of_labels()) {
      WorkMeter own_meter = ch_meter();
      WorkMeter& meter = wants_labels_ ? label_meter_ : own_meter;
      const bool only_for_labels = sight_.merging > 0 && online_beats_ch();
      labels_ = build_hub_labels(graph, kMostEntriesForCh, meter, build_.options().progress,
                                 only_for_labels ? sight_.merging : 0);
      if (labels_) contraction_ = build_ch(graph, &*labels_, meter, build_.options().progress);
      if (!labels_ && wants_labels_ && (meter.refused() || most_entries_ < kMostEntriesForCh))
        leave_out_labels();
    } else if (build_.automatic() && wants_labels_ &&
               most_entries_ < kUsualLabel * graph.vertex_count() * graph.side_count()) {
      contract_once(graph);
      if (contraction_ && kOwnOrderShare * label_entries_in_order_of(*contraction_) >
                              static_cast<double>(most_entries_))
        leave_out_labels();
    }
  }

  void contract_once(const Graph& graph) {
    if (contraction_ || std::exchange(has_contracted_, true)) return;
    WorkMeter meter = ch_meter();
    contraction_ = contract(graph, meter, build_.options().progress);
  }

  void add_labels(const Graph& graph) {
    if (!labels_)
      labels_ = build_hub_labels(graph, most_entries_, label_meter_, build_.options().progress,
                                 sight_.merging);
    if (!labels_) return leave_out_labels();
    HubLabels labels = *std::exchange(labels_, std::nullopt);
    const auto room = static_cast<double>(build_.room());
    const LabelEstimate estimate = lowering_.estimate_labels
                                       ? lowering_.estimate_labels(labels, label_meter_)
                                       : LabelEstimate{};
    const auto bytes = static_cast<double>(estimate.bytes);
    if (bytes > kEstimateMargin * room || !label_meter_.affords(estimate.work))
      return leave_out_labels("about " + byte_size(estimate.bytes));
    if (build_.is_rehearsal() && lowering_.estimate_labels && 2 * bytes < room) {
      choice_.index = Index::kLabels;
      return;
    }
    std::vector<Section> sections =
        lowering_.write_labels(std::move(labels), build_.room(), label_meter_);
    if (sections.empty()) return leave_out_labels();
    wants_labels_ = false;
    if (build_.add_index(std::move(sections))) choice_.index = Index::kLabels;
  }

  void add_ch(const Graph& graph) {
    contract_once(graph);
    if (!contraction_) return note_not_repaid(Index::kHierarchy);
    std::vector<Section> sections = listed(write_ch(*contraction_, lowering_.is_straight));
    if (lowering_.ch_connector) sections.push_back(lowering_.ch_connector());
    if (build_.add_index(std::move(sections)) && !choice_.index) choice_.index = Index::kHierarchy;
  }

  const Lowering& lowering_;
  AgentBuild& build_;
  double vertices_;
  uint64_t least_labels_;
  uint64_t least_ch_;
  uint64_t most_entries_;
  /// Each is cleared once its index has been added or left out.
  bool wants_labels_;
  bool wants_ch_;
  Sight sight_;
  double degree_ = 0;  ///< The mean number of arcs from a vertex, as well as it is known.
  WorkMeter label_meter_;
  std::optional<HubLabels> labels_;
  std::optional<Contraction> contraction_;
  bool has_contracted_ = false;
  ExactChoice choice_;
};

}  // namespace

ExactChoice add_exact_indexes(const Lowering& lowering, AgentBuild& build) {
  return ExactIndexes(lowering, build).add();
}

}  // namespace pf::compiler
