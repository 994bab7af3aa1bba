#include "compiler/emit/section_writer.hpp"

#include <tbb/parallel_for.h>

#include "pf/compiler/error.hpp"
#include "runtime/format/format.hpp"

namespace pf::compiler {

const char* section_name(SectionKind kind) {
  constexpr std::array kNames{"grid", "ground", "graph", "mesh", "connector",
                              "ch",   "labels", "hpa",   "trees"};
  static_assert(kNames.size() == static_cast<size_t>(SectionKind::MAX) + 1);
  return kind <= SectionKind::MAX ? kNames[static_cast<size_t>(kind)] : "unknown";
}

void SectionWriter::for_each_range(size_t count, const std::function<void(size_t, size_t)>& work) {
  tbb::parallel_for(
      tbb::blocked_range<size_t>(0, count),
      [&](const tbb::blocked_range<size_t>& range) { work(range.begin(), range.end()); });
}

void SectionWriter::make_room(uint64_t bytes) const {
  constexpr uint64_t kTableBytes = 4096;
  if (builder_.GetSize() + bytes + kTableBytes <= rt::kMaxSectionBytes) return;
  throw Error(std::string("the '") + section_name(kind_) +
              "' section would pass the limit of 2 GiB; choose another --index, or split the map");
}

}  // namespace pf::compiler
