// portable FOLDER: asks seeded questions of every artifact in the folder, through every call and
// method, and prints digests of the answers. They must be the same on every platform.
#include <algorithm>
#include <filesystem>
#include <vector>

#include "tests/portable/questions.hpp"

namespace pf::test {
namespace {

std::string utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

void ask_about(const Map& map, const std::string& name) {
  const pf_map_info info = map.info();
  for (uint32_t agent = 0; agent < info.agent_count; ++agent) {
    const Subject subject{map, agent, name + " " + map.agent_name(agent)};
    if (info.kind == PF_GRID) ask_everything<Cell>(subject);
    if (info.kind == PF_GRAPH) ask_everything<Node>(subject);
    if (info.kind == PF_MESH) ask_everything<Position>(subject);
  }
}

void check_stored_form(const Map& map, const std::string& name) {
  size_t size = 0;
  map.write_stored({}, size);
  std::vector<std::byte> bytes(size);
  Digest digest(name + " stored");
  digest.add_status(map.write_stored(bytes, size));
  digest.add_all(bytes.data(), size);

  Map copy;
  require(copy.open(bytes.data(), size) == PF_OK, name + " opens from memory");
  require(copy.open(bytes.data(), size - 1) == PF_TRUNCATED, name + " is refused when cut short");
}

void ask_about_own_tiles() {
  constexpr int32_t kWidth = 131, kHeight = 70;
  Random random(1);
  std::vector<uint8_t> tiles(size_t{kWidth} * kHeight);
  for (uint8_t& tile : tiles) tile = random.below(6) == 0 ? 0 : 1;
  Map map;
  require(map.create_grid(tiles.data(), kWidth, kHeight) == PF_OK, "tiles make a map");
  ask_about(map, "tiles");
}

}  // namespace
}  // namespace pf::test

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape)
  using namespace pf::test;
  require(count == 2, "usage: portable FOLDER");
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(arguments[1])) {
    if (entry.path().extension() == ".pfa") files.push_back(utf8(entry.path()));
  }
  require(!files.empty(), "the folder holds artifacts");
  std::sort(files.begin(), files.end());

  for (const std::string& file : files) {
    pf::Map map;
    const pf::Status status = map.open(file.c_str());
    require(status == PF_OK, file + " opens, but gave " + pf_status_name(status));
    const std::string name = file.substr(file.rfind('/') + 1);
    check_stored_form(map, name);
    ask_about(map, name);
  }
  ask_about_own_tiles();
}
