#include <cstdio>
#include <pf/compiler/compile.hpp>

int main() try {
  using namespace pf::compiler;
  GridMap map{.width = 12, .height = 7, .terrain = std::vector<Terrain>(84, kPlain)};
  map.at(5, 1) = kBlocked;
  replace_file("yard.pfa", compile(map, {.moves = PF_MOVES_FOUR}).bytes);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
