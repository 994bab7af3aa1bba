#include "compiler/emit/write_hpa.hpp"

#include "schema/hpa_generated.h"

namespace pf::compiler {

Section write_hpa(const rt::HpaView& hpa) {
  const rt::ClusterLayout& layout = hpa.layout;
  SectionWriter writer(SectionKind::Hpa);
  const auto first_word = writer.array(hpa.first_word);
  const auto words = writer.array(hpa.words);
  return writer.finish(
      schema::CreateHpa(writer.builder(), layout.size(), layout.levels(), first_word, words),
      {{"cluster size", static_cast<uint64_t>(layout.size())},
       {"levels", static_cast<uint64_t>(layout.levels())},
       {"clusters", layout.cluster_count()}});
}

}  // namespace pf::compiler
