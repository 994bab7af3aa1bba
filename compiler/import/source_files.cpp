#include "compiler/import/source_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cerrno>
#include <fstream>

#include "compiler/import/limits.hpp"
#include "pf/compiler/error.hpp"

namespace pf::compiler {
namespace {

[[noreturn]] void fail_to_read(const std::filesystem::path& file) {
  throw InputError(file, "cannot read it: " + std::generic_category().message(errno));
}

}  // namespace

std::ifstream SourceFiles::open(const std::filesystem::path& file) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError(file, "cannot read it: " + error.message());
  if (size > kMaxSourceBytes) {
    throw InputError(file, fmt::format("it has {} bytes; the limit is {}", size, kMaxSourceBytes));
  }
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail_to_read(file);
  if (std::ranges::find(paths_, file) == paths_.end()) paths_.push_back(file);
  return stream;
}

std::string SourceFiles::read_bytes(const std::filesystem::path& file, size_t most_bytes) {
  std::ifstream stream = open(file);
  std::string bytes(std::min<uintmax_t>(std::filesystem::file_size(file), most_bytes), '\0');
  if (!stream.read(bytes.data(), std::ssize(bytes))) fail_to_read(file);
  return bytes;
}

std::string SourceFiles::read_text(const std::filesystem::path& file, size_t most_bytes) {
  std::string text = read_bytes(file, most_bytes);
  if (text.find('\0') != std::string::npos) {
    throw InputError(file, "it is binary or UTF-16, not UTF-8 text; save it as UTF-8");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return text;
}

std::filesystem::path named_by(const std::filesystem::path& owner, std::string_view name) {
  std::u8string relative(name.begin(), name.end());
  std::ranges::replace(relative, u8'\\', u8'/');
  return owner.parent_path() / relative;
}

std::string lower_extension(const std::filesystem::path& file) {
  return boost::algorithm::to_lower_copy(file.extension().string(), std::locale::classic());
}

}  // namespace pf::compiler
