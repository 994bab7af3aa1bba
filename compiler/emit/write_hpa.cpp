#include "compiler/emit/write_hpa.hpp"

#include "schema/hpa_generated.h"

namespace pf::compiler {

Section write_hpa(const rt::HpaOptions& options) {
  SectionWriter writer(SectionKind::Hpa);
  const auto table = schema::CreateHpa(writer.builder(), options.cluster_size, options.levels);
  if (options.cluster_size == 0 && options.levels == 0) return writer.finish(table, {});
  return writer.finish(table, {{"cluster size", static_cast<uint64_t>(options.cluster_size)},
                               {"levels", static_cast<uint64_t>(options.levels)}});
}

}  // namespace pf::compiler
