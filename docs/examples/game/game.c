#include <pf/pf.h>
#include <stdio.h>

int main(void) {
  pf_map* map = NULL;
  pf_query* query = NULL;
  pf_cell start = {1, 1}, goal = {10, 1}, points[64];
  pf_path path;

  pf_status status = pf_map_open_file("yard.pfa", NULL, &map);
  if (status == PF_OK) status = pf_query_create(map, NULL, &query);
  if (status == PF_OK) status = pf_grid_path(query, start, goal, 0, points, 64, &path);
  if (status == PF_OK) {
    printf("cost %.2f:", path.cost);
    for (size_t i = 0; i < path.count; ++i) printf(" %d,%d", points[i].x, points[i].y);
    printf("\n");
  } else {
    fprintf(stderr, "%s\n", pf_status_name(status));
  }

  pf_query_destroy(query);
  pf_map_close(map);
  return status != PF_OK;
}
