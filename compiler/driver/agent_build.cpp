#include "compiler/driver/agent_build.hpp"

#include <fmt/format.h>

#include "compiler/base/byte_size.hpp"
#include "compiler/emit/write_hierarchy.hpp"
#include "compiler/emit/write_labels.hpp"
#include "runtime/artifact/format.hpp"

namespace pf::compiler {
namespace {

// Below any real index, so that a hopeless one is not attempted.
constexpr uint64_t kLeastBytesPerVertex = 8;
constexpr uint64_t kLeastBytesPerRegion = 8;
// An estimate this far past the budget is believed.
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

bool AgentBuild::add_index(Section section) {
  const char* name = section_name(section.kind);
  const uint64_t bytes = section.bytes.size();
  if (!fits(name, "", bytes)) return false;
  if (automatic()) {
    notes_.push_back(fmt::format("chose {}: {} fits the {} left of --budget", name,
                                 byte_size(bytes), byte_size(left_)));
    left_ -= bytes;
  }
  sections_.push_back(std::move(section));
  return true;
}

bool AgentBuild::try_labels(const Lowering& lowering, const Graph& graph) {
  const uint64_t room = automatic() ? std::min(left_, rt::kMaxSectionBytes) : rt::kMaxSectionBytes;
  const auto too_large = [&](const std::string& size) {
    refuse(Index::kLabels,
           fmt::format("would take {}, and an index is limited to 2 GiB; use --index ch", size));
    notes_.push_back(fmt::format("left out labels: they would take {}, and {} is left of --budget",
                                 size, byte_size(left_)));
    return false;
  };
  if (lowering.region_count * kLeastBytesPerRegion > room)
    return too_large("over " + byte_size(room));
  std::optional<HubLabels> labels =
      build_hub_labels(graph, most_label_entries(room), options_.progress);
  if (!labels) return too_large("over " + byte_size(room));
  const uint64_t estimate = lowering.estimate_labels(*labels).bytes;
  if (static_cast<double>(estimate) > kEstimateMargin * static_cast<double>(room))
    return too_large("about " + byte_size(estimate));
  return add_index(write_labels(lowering.label_regions(std::move(*labels))));
}

void AgentBuild::add_exact_indexes(Lowering lowering) {
  const uint64_t connector_bytes =
      automatic() && lowering.connector ? lowering.connector->bytes.size() : 0;
  if (!fits("labels and ch", "over ",
            connector_bytes + lowering.vertex_count * kLeastBytesPerVertex))
    return;
  left_ -= connector_bytes;
  const auto first = static_cast<ptrdiff_t>(sections_.size());

  const Graph& graph = lowering.graph();
  bool added = (automatic() || asked_for(Index::kLabels)) && try_labels(lowering, graph);
  if (automatic() ? !added : asked_for(Index::kHierarchy)) {
    added = add_index(write_hierarchy(contract(graph, options_.progress)));
  }
  has_exact_index_ = added;
  if (!added) {
    left_ += connector_bytes;
  } else if (lowering.connector) {
    sections_.insert(sections_.begin() + first, std::move(*lowering.connector));
  }
}

AgentSections AgentBuild::finish(std::vector<std::string>& notes) && {
  for (const std::string& note : notes_)
    notes.push_back(options_.agents.empty() ? note : agent_.name + ": " + note);
  return {agent_.name, agent_.size, std::move(sections_)};
}

}  // namespace pf::compiler
