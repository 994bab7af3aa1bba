// Fuzzes one parser: the program fuzz_NAME works on a copy of the folder seeds/NAME.
//
// An input's first line names one of those files, and the rest replaces it. Files with one stem
// belong together, such as a map, its tileset and a .cfg of options, and all of them are read.
// Whatever a parser accepts must then be refused by the compiler, or give an artifact that opens.
#include <algorithm>
#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <cstdlib>
#include <map>
#include <string_view>

#include "compiler/import/source_files.hpp"
#include "pf/compiler/compile.hpp"
#include "pf/compiler/scenario.hpp"
#include "pf/pf.hpp"
#include "tests/support/temp_folder.hpp"
#include "tools/pfc/shared/build_flags.hpp"

namespace {

using namespace pf::compiler;
namespace fs = std::filesystem;

void repair_png_checksums(std::string& png) {
  constexpr size_t kSignatureBytes = 8;
  constexpr size_t kFrameBytes = 12;  // A chunk's length, type and checksum.
  for (size_t at = kSignatureBytes; at + kFrameBytes <= png.size();) {
    auto* chunk = reinterpret_cast<unsigned char*>(&png[at]);
    const size_t length = boost::endian::load_big_u32(chunk);
    at += kFrameBytes + length;
    if (at > png.size()) return;
    boost::crc_32_type sum;
    sum.process_bytes(chunk + 4, length + 4);
    boost::endian::store_big_u32(chunk + 8 + length, sum.checksum());
  }
}

// Compiling a large map would only slow the search for faults.
bool is_large(const AnyMap& map) {
  constexpr size_t kMostNodes = 1000;
  if (const auto* grid = std::get_if<GridMap>(&map)) return grid->terrain.size() > kMostNodes;
  const auto* graph = std::get_if<GraphMap>(&map);
  return graph != nullptr && graph->node_count > kMostNodes;
}

void build(const fs::path& file, const BuildOptions& options) {
  const Source source = import_source(file, options);
  if (std::ranges::any_of(source.maps, is_large)) return;
  const Artifact artifact = compile(source, options);
  if (pf::Map().open(artifact.bytes) != PF_OK) std::abort();
}

BuildOptions options_for(fs::path file) {
  BuildOptions options;
  if (exists(file.replace_extension(".cfg"))) {
    options =
        read_build_flags(pf::cli::Arguments(pf::cli::build_flags(), {"--config", file.string()}));
  }
  if (!options.indexes) options.indexes.emplace();
  return options;
}

class Seeds {
 public:
  void load(const fs::path& from) {
    for (const fs::path& file : fs::directory_iterator(from)) {
      const std::string name = file.filename().string();
      folder_.write(name, seeds_[name].bytes = SourceFiles().read_bytes(file));
      seeds_[name].options = options_for(file);
    }
  }

  /// False if no seed has that name.
  bool read_with(const std::string& name, std::string bytes) const {
    if (!seeds_.contains(name)) return false;
    if (name.ends_with(".png")) repair_png_checksums(bytes);
    const fs::path changed = folder_.write(name, bytes);
    for (const auto& [other, seed] : seeds_) {
      const fs::path file = folder_.path() / other;
      const bool is_scenario = other.ends_with(".scen") || other.ends_with(".p2p");
      const bool stands_alone = is_source(changed) && !name.ends_with(".ldtkl");
      if (stands_alone ? other != name : file.stem() != changed.stem()) continue;
      try {
        if (is_scenario) read_scenario(file);
        if (is_source(file)) build(file, name.ends_with(".cfg") ? options_for(file) : seed.options);
      } catch (const Error&) {
        continue;
      } catch (const pf::cli::UsageError&) {
        continue;
      }
    }
    folder_.write(name, seeds_.at(name).bytes);
    return true;
  }

 private:
  struct Seed {
    std::string bytes;
    BuildOptions options;
  };
  pf::test::TempFolder folder_;
  std::map<std::string, Seed> seeds_;
};

Seeds& seeds() {
  static Seeds instance;
  return instance;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** words) {
  const std::string program = fs::path(**words).filename().string();
  seeds().load(fs::path(PF_TESTS "/fuzz/seeds") / program.substr(program.find('_') + 1));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(bytes), size);
  const size_t line_end = input.find('\n');
  if (line_end == std::string_view::npos) return -1;
  const bool known = seeds().read_with(std::string(input.substr(0, line_end)),
                                       std::string(input.substr(line_end + 1)));
  return known ? 0 : -1;
}
