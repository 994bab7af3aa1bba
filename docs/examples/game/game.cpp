#include <array>
#include <cstdio>
#include <pf/pf.hpp>

int main() {
  pf::Map map;
  pf::Query query;
  std::array<pf::Cell, 64> points;
  pf::Path path;

  pf::Status status = map.open("yard.pfa");
  if (status == PF_OK) status = query.create(map);
  if (status == PF_OK) status = query.path({1, 1}, {10, 1}, points, path);
  if (status != PF_OK) {
    std::fprintf(stderr, "%s\n", pf_status_name(status));
    return 1;
  }

  std::printf("cost %.2f:", path.cost);
  for (size_t i = 0; i < path.count; ++i) std::printf(" %d,%d", points[i].x, points[i].y);
  std::printf("\n");
}
