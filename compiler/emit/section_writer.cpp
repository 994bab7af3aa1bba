#include "compiler/emit/section_writer.hpp"

#include "pf/compiler/error.hpp"
#include "runtime/artifact/format.hpp"

namespace pf::compiler {

const char* section_name(SectionKind kind) {
  constexpr std::array kNames{"grid", "ground", "graph", "mesh", "connector",
                              "ch",   "labels", "hpa",   "trees"};
  static_assert(kNames.size() == static_cast<size_t>(SectionKind::MAX) + 1);
  return kind <= SectionKind::MAX ? kNames[static_cast<size_t>(kind)] : "unknown";
}

void SectionWriter::make_room(uint64_t bytes) const {
  constexpr uint64_t kTableBytes = 4096;
  if (builder_.GetSize() + bytes + kTableBytes <= rt::kMaxSectionBytes) return;
  throw Error(std::string("the '") + section_name(kind_) +
              "' section would pass the limit of 2 GiB; choose another --index, or split the map");
}

}  // namespace pf::compiler
