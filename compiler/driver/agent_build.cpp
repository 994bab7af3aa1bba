#include "compiler/driver/agent_build.hpp"

#include <fmt/format.h>

#include "compiler/base/byte_size.hpp"
#include "compiler/base/node_heap.hpp"
#include "compiler/driver/online_work.hpp"
#include "runtime/format/format.hpp"

namespace pf::compiler {
namespace {

// `--index auto` builds an index if this many queries would repay the work. It always allows
// `kSlightWork`, and never more than a ceiling, which rises with a budget above the default.
constexpr Work kRepayingQueries = 1e6;
constexpr Work kSlightWork = 2e8;
constexpr Work kWorkCeiling = 12e9;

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
    const std::vector<uint8_t> bytes = write_container(contents, false);
    Map map;
    require_memory(map.open(bytes) == PF_OK);
    online_query_work_ = online_work(map, 0);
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

AgentSections AgentBuild::finish(std::vector<std::string>& notes) && {
  for (const std::string& note : notes_)
    notes.push_back(options_.agents.empty() ? note : agent_.name + ": " + note);
  return {agent_.name, agent_.size, std::move(sections_)};
}

}  // namespace pf::compiler
