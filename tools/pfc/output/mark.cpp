#include "tools/pfc/output/mark.hpp"

#include <sys/xattr.h>

namespace pf::cli {
namespace {

constexpr const char* kMarkAttribute = "user.pfc.output";

}  // namespace

std::optional<Mark> read_mark(const std::filesystem::path& file) {
  Mark mark;
#ifdef __APPLE__
  const ssize_t size = getxattr(file.c_str(), kMarkAttribute, &mark, sizeof mark, 0, 0);
#else
  const ssize_t size = getxattr(file.c_str(), kMarkAttribute, &mark, sizeof mark);
#endif
  return size == sizeof mark ? std::optional(mark) : std::nullopt;
}

void write_mark(const std::filesystem::path& file, const Mark& mark) {
#ifdef __APPLE__
  setxattr(file.c_str(), kMarkAttribute, &mark, sizeof mark, 0, 0);
#else
  setxattr(file.c_str(), kMarkAttribute, &mark, sizeof mark, 0);
#endif
}

void mark_built_from(const std::filesystem::path& file) {
  std::optional<Mark> mark = read_mark(file);
  if (!mark || mark->built_from != 0) return;
  mark->built_from = 1;
  write_mark(file, *mark);
}

}  // namespace pf::cli
