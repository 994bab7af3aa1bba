#include "tests/support/temp_folder.hpp"

#include <fstream>
#include <random>

#include "compiler/import/source_files.hpp"

namespace pf::test {

TempFolder::TempFolder() {
  do {
    path_ = std::filesystem::temp_directory_path() /
            ("pf-test-" + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string TempFolder::read(const std::string& name) const {
  return compiler::SourceFiles().read_bytes(path_ / name);
}

}  // namespace pf::test
