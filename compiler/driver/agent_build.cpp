#include "compiler/driver/agent_build.hpp"

#include <fmt/format.h>

#include "compiler/base/byte_size.hpp"
#include "compiler/base/random.hpp"
#include "compiler/driver/online_work.hpp"
#include "compiler/emit/write_ch.hpp"
#include "compiler/index/ch/build_ch.hpp"
#include "runtime/format/format.hpp"

namespace pf::compiler {
namespace {

// Lower bounds on the size of any real index, so that one that cannot fit is not attempted.
constexpr uint64_t kLeastBytesPerVertex = 8;
constexpr uint64_t kLeastBytesPerRegion = 8;
// Labels are skipped only if their estimated size passes the budget by this factor, since the
// estimate may be too high.
constexpr double kEstimateMargin = 1.2;

// `--index auto` builds an index if this many queries would repay the work. It always allows
// `kSlightWork`, and never more than a ceiling, which rises with a budget above the default.
constexpr Work kRepayingQueries = 1e6;
constexpr Work kSlightWork = 2e8;
constexpr Work kWorkCeiling = 12e9;
// What a query spends on each vertex in sight of its ends.
constexpr Work kLabelWorkPerAnchor = 50;
constexpr Work kChWorkPerAnchor = 200;
// The least that lowering a map and building either index takes.
constexpr Work kLeastWorkPerVertex = 4000;
constexpr Work kLeastWorkPerArc = 300;
constexpr Work kLeastWorkPerRegion = 3000;  // For labels only.

double mean_in_sight(const Lowering& lowering) {
  constexpr int kSampledVertices = 64;
  if (!lowering.in_sight_of || lowering.vertex_count == 0) return 0;
  Random random(1);
  size_t total = 0;
  for (int drawn = 0; drawn < kSampledVertices; ++drawn)
    total += lowering.in_sight_of(random.below(lowering.vertex_count));
  return static_cast<double>(total) / kSampledVertices;
}

}  // namespace

void AgentBuild::refuse(Index index, std::string_view reason) const {
  if (asked_for(index)) throw Error(fmt::format("--index {} {}", index_name(index), reason));
}

bool AgentBuild::fits(std::string_view name, std::string_view bound, uint64_t bytes) {
  if (!automatic() || bytes <= left_) return true;
  notes_.push_back(fmt::format("left out {}: {}{} is more than the {} left of --budget", name,
                               bound, byte_size(bytes), byte_size(left_)));
  return false;
}

bool AgentBuild::add_index(std::vector<Section> sections) {
  const char* name = section_name(sections[0].kind);
  uint64_t bytes = 0;
  for (const Section& section : sections) bytes += section.bytes.size();
  if (!fits(name, "", bytes)) return false;
  if (automatic()) {
    notes_.push_back(fmt::format("chose {}: {} fits the {} left of --budget", name,
                                 byte_size(bytes), byte_size(left_)));
    left_ -= bytes;
  }
  std::ranges::move(sections, std::back_inserter(sections_));
  return true;
}

uint64_t AgentBuild::room() const {
  return automatic() ? std::min(left_, rt::kMaxSectionBytes) : rt::kMaxSectionBytes;
}

Work AgentBuild::online_query_work(schema::MapKind kind) {
  if (!online_query_work_) {
    Contents contents{kind};
    contents.agents.push_back({agent_.name, agent_.size, std::move(sections_)});
    online_query_work_ = online_work(write_container(contents, false));
    sections_ = std::move(contents.agents[0].sections);
  }
  return *online_query_work_;
}

WorkMeter AgentBuild::meter_for(schema::MapKind kind, Work query_work) {
  // A grid with moves at any angle has no online search to fall back on.
  if (!automatic() || (kind == schema::MapKind::Grid && options_.moves == PF_MOVES_ANY)) return {};
  const double budgets =
      static_cast<double>(options_.budget_bytes) / static_cast<double>(BuildOptions().budget_bytes);
  const Work ceiling = kWorkCeiling * std::max(budgets, 1.0);
  return WorkMeter([=, this](Work work) {
    return work <= kSlightWork ||
           (work <= ceiling && work <= kRepayingQueries * (online_query_work(kind) - query_work));
  });
}

void AgentBuild::note_too_slow(Index index) {
  notes_.push_back(
      fmt::format("left out {0}: too slow to build for the gain over online search; --index {0} "
                  "builds it anyway",
                  index_name(index)));
}

bool AgentBuild::try_labels(const Lowering& lowering, std::optional<HubLabels> labels,
                            WorkMeter& meter) {
  const auto leave_out = [&](const std::string& size) {
    if (meter.refused()) {
      note_too_slow(Index::kLabels);
      return false;
    }
    refuse(Index::kLabels,
           fmt::format("would take {}, and an index is limited to 2 GiB; use --index ch", size));
    notes_.push_back(fmt::format("left out labels: they would take {}, and {} is left of --budget",
                                 size, byte_size(left_)));
    return false;
  };
  if (!labels) return leave_out("over " + byte_size(room()));
  const LabelEstimate estimate =
      lowering.estimate_labels ? lowering.estimate_labels(*labels, meter) : LabelEstimate{};
  if (static_cast<double>(estimate.bytes) > kEstimateMargin * static_cast<double>(room()) ||
      !meter.affords(estimate.work))
    return leave_out("about " + byte_size(estimate.bytes));
  std::vector<Section> sections = lowering.write_labels(std::move(*labels), room(), meter);
  return sections.empty() ? leave_out("over " + byte_size(room())) : add_index(std::move(sections));
}

void AgentBuild::add_exact_indexes(const Lowering& lowering) {
  const uint64_t least_bytes = lowering.vertex_count * kLeastBytesPerVertex;
  const uint64_t least_labels = 2 * least_bytes + lowering.region_count * kLeastBytesPerRegion;
  const uint64_t least_ch = least_bytes + lowering.least_connector_bytes;
  if (!fits("labels and ch", "over ", std::min(least_labels, least_ch))) return;

  const double in_sight = automatic() ? mean_in_sight(lowering) : 0;
  WorkMeter label_meter = meter_for(lowering.kind, kLabelWorkPerAnchor * in_sight);
  const Work least_work = static_cast<double>(lowering.vertex_count) *
                          (kLeastWorkPerVertex + kLeastWorkPerArc * in_sight);
  const Work least_merging = static_cast<double>(lowering.region_count) * kLeastWorkPerRegion;
  if (!label_meter.affords(least_work + (least_ch > room() ? least_merging : 0))) {
    note_too_slow(Index::kLabels);
    if (fits("ch", "over ", least_ch)) note_too_slow(Index::kHierarchy);
    return;
  }

  const Graph& graph = lowering.graph();
  const bool wants_labels = automatic() || asked_for(Index::kLabels);
  const bool wants_ch = automatic() || asked_for(Index::kHierarchy);
  std::optional<HubLabels> labels;
  std::optional<Contraction> contraction;
  uint64_t entries_tried = 0;
  if (ch_wants_labels(graph, graph.vertex_count()) && wants_ch && least_ch <= room()) {
    entries_tried = kMostEntriesForCh;
    labels = build_hub_labels(graph, entries_tried, label_meter, options_.progress);
    // This cannot wait until ch is known to be needed, since writing the labels uses them up.
    if (labels) contraction = build_ch(graph, &*labels, label_meter, options_.progress);
  }
  const uint64_t most_entries = room() / lowering.least_entry_bytes;
  if (!labels && !label_meter.refused() && wants_labels && least_labels <= room() &&
      most_entries >= entries_tried) {
    labels = build_hub_labels(graph, most_entries, label_meter, options_.progress);
  }
  has_exact_index_ = wants_labels && try_labels(lowering, std::move(labels), label_meter);
  if (!wants_ch || (automatic() && has_exact_index_) || !fits("ch", "over ", least_ch)) return;

  const Work ch_query_work = kChWorkPerAnchor * in_sight;
  // Labels that gain too little are a sign of fast online search, which a ch might slow down.
  if (label_meter.refused() && ch_query_work >= online_query_work(lowering.kind)) {
    return note("left out ch: online search is as fast on this map; --index ch builds it anyway");
  }
  WorkMeter ch_meter = meter_for(lowering.kind, ch_query_work);
  if (!contraction) contraction = build_ch(graph, nullptr, ch_meter, options_.progress);
  if (!contraction) return note_too_slow(Index::kHierarchy);
  std::vector<Section> sections = listed(write_ch(*contraction));
  if (lowering.ch_connector) sections.push_back(lowering.ch_connector());
  has_exact_index_ = add_index(std::move(sections));
}

AgentSections AgentBuild::finish(std::vector<std::string>& notes) && {
  for (const std::string& note : notes_)
    notes.push_back(options_.agents.empty() ? note : agent_.name + ": " + note);
  return {agent_.name, agent_.size, std::move(sections_)};
}

}  // namespace pf::compiler
