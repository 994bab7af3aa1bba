#include "compiler/driver/agent_build.hpp"

#include <fmt/format.h>

#include "compiler/base/byte_size.hpp"
#include "compiler/emit/write_ch.hpp"
#include "compiler/index/ch/build_ch.hpp"
#include "runtime/format/format.hpp"

namespace pf::compiler {
namespace {

// Lower bounds on the size of any real index, so that one that cannot fit is not attempted.
constexpr uint64_t kLeastBytesPerVertex = 8;
constexpr uint64_t kLeastBytesPerRegion = 8;
constexpr uint64_t kLeastBytesPerEntry = 5;
// Labels are skipped only if their estimated size passes the budget by this factor, since the
// estimate may be too high.
constexpr double kEstimateMargin = 1.2;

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

bool AgentBuild::try_labels(const Lowering& lowering, std::optional<HubLabels> labels) {
  const auto too_large = [&](const std::string& size) {
    refuse(Index::kLabels,
           fmt::format("would take {}, and an index is limited to 2 GiB; use --index ch", size));
    notes_.push_back(fmt::format("left out labels: they would take {}, and {} is left of --budget",
                                 size, byte_size(left_)));
    return false;
  };
  if (!labels) return too_large("over " + byte_size(room()));
  const uint64_t estimate = lowering.estimate_labels ? lowering.estimate_labels(*labels).bytes : 0;
  if (static_cast<double>(estimate) > kEstimateMargin * static_cast<double>(room()))
    return too_large("about " + byte_size(estimate));
  std::vector<Section> sections = lowering.write_labels(std::move(*labels), room());
  return sections.empty() ? too_large("over " + byte_size(room())) : add_index(std::move(sections));
}

void AgentBuild::add_exact_indexes(Lowering lowering) {
  const uint64_t least_bytes = lowering.vertex_count * kLeastBytesPerVertex;
  const uint64_t least_labels = 2 * least_bytes + lowering.region_count * kLeastBytesPerRegion;
  const uint64_t least_ch =
      least_bytes + (lowering.ch_connector ? lowering.ch_connector->bytes.size() : 0);
  if (!fits("labels and ch", "over ", std::min(least_labels, least_ch))) return;

  const Graph& graph = lowering.graph();
  const bool wants_labels = automatic() || asked_for(Index::kLabels);
  const bool wants_ch = automatic() || asked_for(Index::kHierarchy);
  std::optional<HubLabels> labels;
  std::optional<Contraction> contraction;
  uint64_t entries_tried = 0;
  if (ch_wants_labels(graph, graph.vertex_count()) && wants_ch && least_ch <= room()) {
    entries_tried = kMostEntriesForCh;
    labels = build_hub_labels(graph, entries_tried, options_.progress);
    // This cannot wait until ch is known to be needed, since writing the labels uses them up.
    if (labels) contraction = build_ch(graph, &*labels, options_.progress);
  }
  const uint64_t most_entries = room() / kLeastBytesPerEntry;
  if (!labels && wants_labels && least_labels <= room() && most_entries >= entries_tried) {
    labels = build_hub_labels(graph, most_entries, options_.progress);
  }
  has_exact_index_ = wants_labels && try_labels(lowering, std::move(labels));
  if (!wants_ch || (automatic() && has_exact_index_) || !fits("ch", "over ", least_ch)) return;

  if (!contraction) contraction = build_ch(graph, nullptr, options_.progress);
  std::vector<Section> sections = listed(write_ch(*contraction));
  if (lowering.ch_connector) sections.push_back(std::move(*lowering.ch_connector));
  has_exact_index_ = add_index(std::move(sections));
}

AgentSections AgentBuild::finish(std::vector<std::string>& notes) && {
  for (const std::string& note : notes_)
    notes.push_back(options_.agents.empty() ? note : agent_.name + ": " + note);
  return {agent_.name, agent_.size, std::move(sections_)};
}

}  // namespace pf::compiler
