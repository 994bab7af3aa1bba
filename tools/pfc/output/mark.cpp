#include "tools/pfc/output/mark.hpp"

#include "tools/pfc/platform/platform.hpp"

namespace pf::cli {
namespace {

constexpr const char* kMarkAttribute = "pfc.output";

}  // namespace

std::optional<Mark> read_mark(const std::filesystem::path& file) {
  Mark mark;
  if (!read_attribute(file, kMarkAttribute, as_writable_bytes(std::span(&mark, 1))))
    return std::nullopt;
  return mark;
}

void write_mark(const std::filesystem::path& file, const Mark& mark) {
  write_attribute(file, kMarkAttribute, as_bytes(std::span(&mark, 1)));
}

void mark_built_from(const std::filesystem::path& file) {
  std::optional<Mark> mark = read_mark(file);
  if (!mark || mark->built_from != 0) return;
  mark->built_from = 1;
  write_mark(file, *mark);
}

}  // namespace pf::cli
