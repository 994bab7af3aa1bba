/* The pf runtime: opens compiled maps and answers path queries.
 *
 * A map is immutable, and threads may share it. Each thread makes its own query object. Memory is
 * taken only when an object is created, so queries never allocate. Every options struct is filled
 * with defaults by zeroing it, and a null pointer to one means the defaults too. Other pointers
 * must not be null, unless a call says so, only destroys, or is given a size of zero.
 * Points are in the coordinates of the map's source. The same query gives the same path on every
 * platform, whatever ran before. */
#ifndef PF_PF_H
#define PF_PF_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(PF_BUILDING_SHARED)
#define PF_API __declspec(dllexport)
#elif defined(__GNUC__)
#define PF_API __attribute__((visibility("default")))
#else
#define PF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---- */

#define PF_VERSION_MAJOR 0
#define PF_VERSION_MINOR 2
#define PF_VERSION_PATCH 0
/* The release of this header as one number, such as 10203 for 1.2.3. */
#define PF_VERSION (PF_VERSION_MAJOR * 10000 + PF_VERSION_MINOR * 100 + PF_VERSION_PATCH)

/* The PF_VERSION that the library was built with. Structs may differ between minor releases, so a
 * program or binding that loads the library at run time should check that pf_version() / 100 equals
 * its own PF_VERSION / 100. */
PF_API uint32_t pf_version(void);

typedef enum pf_status {
  PF_OK = 0,
  PF_NO_PATH = 1,
  PF_START_BLOCKED = 2,
  PF_GOAL_BLOCKED = 3,
  PF_OUT_OF_BOUNDS = 4, /* A point lies outside the map. */
  PF_PARTIAL = 5,       /* The path ends as near the goal as it can. */
  PF_IN_PROGRESS = 6,   /* A sliced search has more to do. */
  PF_SHORT_BUFFER = 7,  /* The count says what capacity is needed. */
  PF_OUT_OF_NODES = 8,  /* The search outgrew `node_capacity`. */
  PF_OUT_OF_MEMORY = 9,
  PF_BAD_ARGUMENT = 10,       /* Such as a grid call on a graph. */
  PF_UNSUPPORTED_METHOD = 11, /* Its index is missing, or it would be wrong on this map. */
  PF_STALE_INDEX = 12,        /* A world's edits have invalidated the named method's answer. */
  PF_WORLD_CHANGED = 13,      /* A commit has outdated a flow field, or a prefix. */
  PF_CANNOT_READ = 14,
  PF_NOT_AN_ARTIFACT = 15,
  PF_WRONG_VERSION = 16, /* Written by a later release. */
  PF_TRUNCATED = 17,
  PF_DAMAGED = 18,
  PF_NO_ZSTD = 19,       /* The artifact is compressed, and this runtime has no decoder. */
  PF_WRONG_MAP = 20,     /* Saved edits belong to another map. */
  PF_TOO_MANY_LINKS = 21 /* A grid's world has used all its `link_capacity`. */
} pf_status;

/* Such as "no_path". */
PF_API const char* pf_status_name(pf_status status);

typedef enum pf_method {
  PF_AUTO = 0, /* The fastest exact one for the map as it is; PF_HPA where areas have costs. */
  PF_LABELS,
  PF_CH,
  PF_CH_ASTAR,
  PF_HPA,   /* Near the best. */
  PF_TREES, /* Approximate. */
  PF_DIJKSTRA,
  PF_ASTAR,
  PF_CANONICAL_ASTAR,
  PF_CANONICAL_DIJKSTRA,
  PF_JPS,
  PF_BOUNDED_JPS,
  PF_POLYANYA,
  PF_BLOCK_ASTAR, /* Exact on any terrain, with no index. */
  PF_METHOD_COUNT
} pf_method;

/* Such as "ch-astar". */
PF_API const char* pf_method_name(pf_method method);

/* A cell of a grid. y grows downwards. */
typedef struct pf_cell {
  int32_t x, y;
} pf_cell;

/* A place on a mesh. Lengths are measured in x and y; the height picks between floors. */
typedef struct pf_position {
  double x, y, height;
} pf_position;

/* A node of a graph. */
typedef uint32_t pf_node;

/* Zeroed, it is malloc and free. `allocate` returns 8-aligned memory, or null. It gives all of an
 * object's memory, but a shared zstd library takes its own from malloc while a map is opening. */
typedef struct pf_allocator {
  void* (*allocate)(void* user, size_t bytes);
  void (*release)(void* user, void* memory, size_t bytes);
  void* user;
} pf_allocator;

/* ---- Maps ---- */

typedef struct pf_map pf_map;

enum {
  /* Skips the checksums and the checks on content, so a stored artifact opens in constant time.
   * Only for bytes that have opened without it before. */
  PF_OPEN_TRUSTED = 1,
  /* Keeps a copy, so that the file or the bytes may change afterwards. */
  PF_OPEN_COPY = 2
};

typedef struct pf_open_options {
  pf_allocator allocator;
  uint32_t flags;
} pf_open_options;

/* Maps the file at a UTF-8 path. While the map is open the file may be replaced by renaming, as
 * pfc does, but not rewritten in place. On failure `*map` is null. */
PF_API pf_status pf_map_open_file(const char* path, const pf_open_options* options, pf_map** map);
/* `bytes` must outlive the map. They are used in place if they are 8-aligned. */
PF_API pf_status pf_map_open_bytes(const void* bytes, size_t size, const pf_open_options* options,
                                   pf_map** map);

/* How a unit steps on a grid. */
typedef enum pf_moves {
  PF_MOVES_EIGHT = 0, /* Both cells beside a diagonal step must be open. */
  PF_MOVES_FOUR,
  PF_MOVES_ANY,
  PF_MOVES_CUT_ONE,  /* Eight, and one of the cells beside a diagonal step may be blocked. */
  PF_MOVES_CUT_BOTH, /* Eight, and both may be. */
  /* Hexagons in offset coordinates, where every step is 1 long. The rows that are named lie half a
   * cell to the right of the others, or the columns half a cell below. */
  PF_MOVES_HEX_ODD_ROWS,
  PF_MOVES_HEX_EVEN_ROWS,
  PF_MOVES_HEX_ODD_COLUMNS,
  PF_MOVES_HEX_EVEN_COLUMNS,
  /* The diamonds of a staggered isometric map, laid out likewise. A step crosses one of 4 sides. */
  PF_MOVES_DIAMOND_ODD_ROWS,
  PF_MOVES_DIAMOND_EVEN_ROWS,
  PF_MOVES_DIAMOND_ODD_COLUMNS,
  PF_MOVES_DIAMOND_EVEN_COLUMNS
} pf_moves;

/* Terrain is what a cell costs to cross, in hundredths. */
enum { PF_TERRAIN_BLOCKED = 0, PF_TERRAIN_PLAIN = 100 };

typedef struct pf_grid_options {
  pf_allocator allocator;
  pf_moves moves;   /* Any but PF_MOVES_ANY. */
  size_t row_bytes; /* From one row of `tiles` to the next; zero means the width. */
  const uint16_t*
      terrain; /* For each of the 256 tiles. Null means 0 is blocked and the rest plain. */
  int hpa;     /* Nonzero gives the map PF_HPA, and makes worlds build its clusters when they are
                  created. */
} pf_grid_options;

/* Makes a map from a copy of the game's own tiles, for the methods that need no index. */
PF_API pf_status pf_map_create_grid(const uint8_t* tiles, int32_t width, int32_t height,
                                    const pf_grid_options* options, pf_map** map);

typedef struct pf_grid_agent {
  const char* name; /* Null means "default". */
  int32_t
      size; /* In cells on a side, from its top left one; zero means 1. Only for square cells. */
  const uint16_t* terrain; /* For each of the 256 tiles. Null means that of the options. */
} pf_grid_agent;

/* Stairs, a ladder or a teleporter between two cells. It is used only while both are open. */
typedef struct pf_grid_link {
  pf_cell from, to;
  double cost; /* In steps over plain ground, from 0 to 1,000,000. */
  int one_way;
} pf_grid_link;

/* Likewise with up to 64 agents, or none for the default, and with links, which are numbered from
 * zero. It copies both. The map is the same as the compiler makes, but for the indexes.
 * PF_OUT_OF_BOUNDS if a link ends off the map. */
PF_API pf_status pf_map_create_grid_with(const uint8_t* tiles, int32_t width, int32_t height,
                                         const pf_grid_options* options,
                                         const pf_grid_agent* agents, size_t agent_count,
                                         const pf_grid_link* links, size_t link_count,
                                         pf_map** map);

/* Everything made from the map must be destroyed first. */
PF_API void pf_map_close(pf_map* map);

typedef enum pf_map_kind { PF_GRID = 0, PF_GRAPH, PF_MESH } pf_map_kind;

typedef struct pf_map_info {
  pf_map_kind kind;
  uint32_t agent_count;
  uint32_t link_count;
  pf_moves moves;        /* Grids. */
  int32_t width, height; /* Grids. */
  pf_cell origin;        /* Grids: the top left cell. */
  pf_node first_node;    /* Graphs. */
  uint32_t node_count;   /* Graphs. */
  int has_coordinates;   /* Graphs. */
  int has_heights;       /* Meshes. */
  uint64_t source_hash;  /* Of the imported map and the options. */
} pf_map_info;

PF_API void pf_map_get_info(const pf_map* map, pf_map_info* info);
/* Null if there is no such agent. The first is the default. */
PF_API const char* pf_map_agent_name(const pf_map* map, uint32_t agent);
/* Nonzero if a query for this agent can be created with `method`. */
PF_API int pf_map_supports(const pf_map* map, uint32_t agent, pf_method method);

/* Writes the artifact with nothing compressed, so a game can ship small and then run in place.
 * `*size` is set with PF_OK and with PF_SHORT_BUFFER. */
PF_API pf_status pf_map_write_stored(const pf_map* map, void* bytes, size_t capacity, size_t* size);

/* ---- Worlds ---- */

/* A game's changes to a grid or a mesh. The map is never written to, and worlds may share it.
 * Edits are staged, and take effect together at the next commit. Any number of threads may query a
 * world, except during a commit. An edit that fails stages nothing. */
typedef struct pf_world pf_world;

/* PF_UNSUPPORTED_METHOD for an any-angle grid, which has no exact online search. */
PF_API pf_status pf_world_create(const pf_map* map, const pf_allocator* allocator,
                                 pf_world** world);

typedef struct pf_world_options {
  pf_allocator allocator;
  /* Grids: how many added links there may be at once, up to 1,048,576. Queries make room for them.
   * Zero means one for each 1,024 cells, but from 256 to 1,024. */
  uint32_t link_capacity;
} pf_world_options;

PF_API pf_status pf_world_create_with(const pf_map* map, const pf_world_options* options,
                                      pf_world** world);
PF_API void pf_world_destroy(pf_world* world);

/* A snapshot is a second world, equal to `world` as last committed. Other threads can query it
 * while `world` commits, since the two share only their map. Make it once, and update it. */
PF_API pf_status pf_world_create_snapshot(const pf_world* world, const pf_allocator* allocator,
                                          pf_world** snapshot);

/* Only copies the changes, which the snapshot's queries need not stop for. The thread that uses it
 * then calls pf_world_commit on it, and so takes over the repairs. */
enum { PF_STAGE_ONLY = 1 };

/* Makes a snapshot equal to its world again, and drops any edits of its own. That world must still
 * exist, and neither may be in a commit. For the snapshot this is a commit; on a grid, one of just
 * the cells and links that have changed. On failure its queries see no change. */
PF_API pf_status pf_world_update_snapshot(pf_world* snapshot, uint32_t flags);

typedef struct pf_rectangle {
  pf_cell corner; /* Top left. */
  int32_t width, height;
} pf_rectangle;

#define PF_EVERY_AGENT UINT32_MAX

/* Closes the cells with PF_TERRAIN_BLOCKED, or opens them at any other terrain. */
PF_API pf_status pf_world_set_cells(pf_world* world, pf_rectangle cells, uint16_t terrain,
                                    uint32_t agent);
/* Likewise, with a terrain for each cell, row by row. */
PF_API pf_status pf_world_stamp_cells(pf_world* world, pf_rectangle cells, const uint16_t* terrain,
                                      uint32_t agent);
/* Gives each agent back what it has in the map, so that a reopened door lets no boat ashore. */
PF_API pf_status pf_world_restore_cells(pf_world* world, pf_rectangle cells);
/* Likewise for one agent, or for PF_EVERY_AGENT. */
PF_API pf_status pf_world_restore_agent_cells(pf_world* world, pf_rectangle cells, uint32_t agent);

/* What lies on the side that two cells share. It blocks neither of them. */
typedef enum pf_edge {
  PF_EDGE_OPEN = 0,
  PF_EDGE_WALL,    /* Stops the steps across it, and the diagonals that touch it. */
  PF_EDGE_ONE_WAY, /* Likewise, but lets those from `from` to `to` pass. */
  PF_EDGE_AS_BUILT /* Whatever the map has there. Restoring cells leaves edges alone. */
} pf_edge;
/* Puts up, opens or takes down a thin wall or a door. PF_BAD_ARGUMENT unless the cells share a
 * side. */
PF_API pf_status pf_world_set_edge(pf_world* world, pf_cell from, pf_cell to, pf_edge edge,
                                   uint32_t agent);

/* Faces have the numbers that the source gives them; pf_mesh_locate finds one. Each agent keeps
 * its radius from a closed face. */
PF_API pf_status pf_world_set_face(pf_world* world, uint32_t face, int open);
PF_API pf_status pf_world_set_link(pf_world* world, uint32_t link, int enabled);
/* Sets `*id` to the lowest free number after the map's own links. The link is for every agent.
 * PF_OUT_OF_BOUNDS if it ends off the map, and PF_TOO_MANY_LINKS if the world is full. */
PF_API pf_status pf_world_add_grid_link(pf_world* world, const pf_grid_link* link, uint32_t* id);
/* These two are only for a link that was added. The second gives it as last committed. */
PF_API pf_status pf_world_remove_grid_link(pf_world* world, uint32_t id);
PF_API pf_status pf_world_get_grid_link(const pf_world* world, uint32_t id, pf_grid_link* link);

/* A length or a direction in the ground plane of a mesh. */
typedef struct pf_offset {
  double x, y;
} pf_offset;

typedef enum pf_shape { PF_CYLINDER = 0, PF_BOX, PF_OUTLINE } pf_shape;

enum {
  PF_MAX_OBSTACLE_CORNERS = 32,
  /* The numbers of obstacles, and of links added to a mesh, stay below this, which bounds the
   * memory that a save can ask for. Adding one more gives PF_OUT_OF_MEMORY. */
  PF_MAX_MESH_IDS = 262144
};

/* An upright solid on a mesh. It takes ground from the floor that it stands on, and from any other
 * that it reaches. Each agent keeps its radius from it. Obstacles may overlap. */
typedef struct pf_obstacle {
  pf_shape shape;
  pf_position base;    /* The middle of its underside. */
  pf_offset heading;   /* Where its own x axis points, at any length. Zero is along the map's. */
  double height;       /* Zero takes just the floor that is nearest to the base. */
  double radius;       /* Of a cylinder. */
  pf_offset half_size; /* Of a box. */
  /* Of an outline, from the base and along its own axes. It is convex, and runs either way. */
  const pf_offset* corners;
  size_t corner_count;
} pf_obstacle;

/* Sets `*id` to the lowest number that is free. PF_BAD_ARGUMENT if a number is not finite, or the
 * shape has no area or is not convex. An obstacle may stand partly or wholly off the mesh. */
PF_API pf_status pf_world_add_obstacle(pf_world* world, const pf_obstacle* obstacle, uint32_t* id);
PF_API pf_status pf_world_move_obstacle(pf_world* world, uint32_t id, pf_position base,
                                        pf_offset heading);
PF_API pf_status pf_world_remove_obstacle(pf_world* world, uint32_t id);
/* As last committed. Its corners are valid until the next commit. */
PF_API pf_status pf_world_get_obstacle(const pf_world* world, uint32_t id, pf_obstacle* obstacle);

/* A jump, ladder or teleporter on a mesh. */
typedef struct pf_mesh_link {
  pf_position from, to;
  double cost; /* In the map's units of length. */
  int one_way;
} pf_mesh_link;

/* Sets `*id` to the lowest free number after the map's own links. An end moves to the nearest
 * ground within twice the agent's radius. PF_START_BLOCKED or PF_GOAL_BLOCKED if the map has none
 * there for any agent. */
PF_API pf_status pf_world_add_mesh_link(pf_world* world, const pf_mesh_link* link, uint32_t* id);
/* These two are only for a link that was added. The second gives it as last committed. */
PF_API pf_status pf_world_remove_mesh_link(pf_world* world, uint32_t id);
PF_API pf_status pf_world_get_mesh_link(const pf_world* world, uint32_t id, pf_mesh_link* link);

/* Applies the staged edits in order, and repairs what they touch. On PF_OUT_OF_MEMORY nothing
 * changes, and they stay staged. When a mesh outgrows the queries of this world, the commit gives
 * them more room from their own allocators. */
PF_API pf_status pf_world_commit(pf_world* world);

/* Reads the terrain of an agent's ground as last committed, row by row. */
PF_API pf_status pf_world_get_cells(const pf_world* world, pf_rectangle cells, uint16_t* terrain,
                                    uint32_t agent);

/* How many commits have applied an edit. */
PF_API uint64_t pf_world_commit_count(const pf_world* world);
/* Lists where a grid has changed for an agent since pf_world_commit_count gave `since`: the cells
 * where it stands at another cost, within other edges or not at all, and both ends of each link
 * that changed. A path that keeps more than one cell from them all can be walked as before, at the
 * same cost. Rectangles may overlap. The latest 4,096 are remembered, and past that the list is the
 * whole map.
 * `*count` is set with PF_OK and with PF_SHORT_BUFFER. */
PF_API pf_status pf_world_list_changes(const pf_world* world, uint32_t agent, uint64_t since,
                                       pf_rectangle* changes, size_t capacity, size_t* count);

typedef enum pf_edit_kind {
  PF_EDIT_CELLS = 0,
  PF_EDIT_FACE,
  PF_EDIT_LINK,
  /* One cell, whose value has `1 << pf_direction` for each side that it cannot be entered by. */
  PF_EDIT_BARRIERS,
  PF_EDIT_GRID_LINK, /* One that was added. */
  PF_EDIT_OBSTACLE = 16,
  PF_EDIT_MESH_LINK /* One that was added. */
} pf_edit_kind;

typedef struct pf_edit {
  pf_edit_kind kind;
  uint32_t index;     /* The agent, the face, the link or the obstacle. */
  uint32_t value;     /* The terrain; or 0 for a closed face or a link switched off. */
  pf_rectangle cells; /* For PF_EDIT_CELLS and PF_EDIT_BARRIERS. */
} pf_edit;

/* Lists how the committed world differs from its map. An edit that was undone does not appear.
 * `*count` is set with PF_OK and with PF_SHORT_BUFFER, as is `*size` below. */
PF_API pf_status pf_world_list_edits(const pf_world* world, pf_edit* edits, size_t capacity,
                                     size_t* count);
/* The same as bytes for a save game, which every later release can load. */
PF_API pf_status pf_world_save(const pf_world* world, void* bytes, size_t capacity, size_t* size);
/* Stages a return to the saved state. PF_WRONG_MAP if that was of another map, and
 * PF_TOO_MANY_LINKS if it needs a larger `link_capacity`. */
PF_API pf_status pf_world_load(pf_world* world, const void* bytes, size_t size);

/* ---- Queries ---- */

typedef struct pf_query pf_query;

typedef struct pf_query_options {
  pf_allocator allocator;
  /* If set, answers are for this world as last committed. PF_AUTO stays exact; a method with a
   * baked index gives PF_STALE_INDEX unless its answer is provably still right. */
  const pf_world* world;
  uint32_t agent;
  pf_method method;
  uint32_t other_methods; /* `1u << method` for each that pf_query_use may select. */
  /* How many nodes an online search may hold. Zero is enough for any query. */
  uint32_t node_capacity;
  uint32_t jump_limit; /* Of bounded-jps, in steps; zero means 16. */
  /* Above 1, a named A* or jump point search is faster, and costs at most this times the best. */
  double weight;
} pf_query_options;

PF_API pf_status pf_query_create(const pf_map* map, const pf_query_options* options,
                                 pf_query** query);
PF_API void pf_query_destroy(pf_query* query);
/* Selects one of the methods that the query was created for. */
PF_API pf_status pf_query_use(pf_query* query, pf_method method);

/* Flags for paths. Without any, a path is its waypoints: each sees the next, and none repeats or
 * lies on the line between its neighbours. */
enum {
  PF_STEPS = 1, /* Grids, unless any-angle: every cell. */
  /* Grids: drops each waypoint whose neighbours see each other, unless terrain makes that dearer.
   */
  PF_SMOOTH = 2,
  /* If the goal is blocked, off the map or unreachable, gives PF_PARTIAL and a path to the
   * reachable point nearest to it in a straight line. Ties go to the cheaper path. Graphs need
   * coordinates. */
  PF_CLOSEST = 4,
  /* If the start is blocked, first goes straight to the nearest open point; ties likewise. */
  PF_STEP_OUT = 8,
  /* Meshes: adds points along the legs, so that the path is nowhere further above or
   * below the ground than pf_mesh_set_ground_tolerance allows. A step has a point at its foot and
   * one at its top. The route and the cost stay the same. */
  PF_FOLLOW_GROUND = 16
};

typedef struct pf_path {
  double cost;  /* On a grid with steps, that of the steps. Infinite if there is no path. */
  size_t count; /* Of points, both ends included. */
} pf_path;

/* Finds a cheapest path.
 *
 * PF_OK            points[0..path->count) runs from start to goal.
 * PF_SHORT_BUFFER  path->count is the capacity needed, and path->cost is set.
 * PF_NO_PATH, PF_START_BLOCKED, PF_GOAL_BLOCKED, PF_OUT_OF_BOUNDS  path->count is 0.
 *
 * Any of points[0..capacity) may be overwritten, whatever the status. */
PF_API pf_status pf_grid_path(pf_query* query, pf_cell start, pf_cell goal, uint32_t flags,
                              pf_cell* points, size_t capacity, pf_path* path);
PF_API pf_status pf_graph_path(pf_query* query, pf_node start, pf_node goal, uint32_t flags,
                               pf_node* points, size_t capacity, pf_path* path);
PF_API pf_status pf_mesh_path(pf_query* query, pf_position start, pf_position goal, uint32_t flags,
                              pf_position* points, size_t capacity, pf_path* path);

/* The cost that the path would have, with the same statuses. */
PF_API pf_status pf_grid_distance(pf_query* query, pf_cell start, pf_cell goal, double* cost);
PF_API pf_status pf_graph_distance(pf_query* query, pf_node start, pf_node goal, double* cost);
PF_API pf_status pf_mesh_distance(pf_query* query, pf_position start, pf_position goal,
                                  double* cost);

/* The status that the path would have. Only one-way steps, one-way links and excluded areas need a
 * search. */
PF_API pf_status pf_grid_reachable(pf_query* query, pf_cell start, pf_cell goal);
PF_API pf_status pf_graph_reachable(pf_query* query, pf_node start, pf_node goal);
PF_API pf_status pf_mesh_reachable(pf_query* query, pf_position start, pf_position goal);

/* The path's second waypoint, or the start if it has only one. Labels and HPA* skip the rest. */
PF_API pf_status pf_grid_next(pf_query* query, pf_cell start, pf_cell goal, uint32_t flags,
                              pf_cell* next);
PF_API pf_status pf_graph_next(pf_query* query, pf_node start, pf_node goal, uint32_t flags,
                               pf_node* next);
PF_API pf_status pf_mesh_next(pf_query* query, pf_position start, pf_position goal, uint32_t flags,
                              pf_position* next);

/* Line of sight, by the rule that waypoints obey: PF_OK, PF_NO_PATH, or what is wrong with an end.
 */
PF_API pf_status pf_grid_sight(pf_query* query, pf_cell from, pf_cell to);
PF_API pf_status pf_mesh_sight(pf_query* query, pf_position from, pf_position to);

/* PF_OK if a path that the game holds, as waypoints or cells, can still be walked; else PF_NO_PATH.
 */
PF_API pf_status pf_grid_walkable(pf_query* query, const pf_cell* points, size_t count);
PF_API pf_status pf_mesh_walkable(pf_query* query, const pf_position* points, size_t count);

/* The walkable point nearest to `point`, no further than `distance`, and its face; else PF_NO_PATH.
 * With a distance of zero, it is where a path from `point` would start. Either result may be null.
 */
PF_API pf_status pf_mesh_locate(pf_query* query, pf_position point, double distance,
                                pf_position* nearest, uint32_t* face);

/* A search in slices: begin, advance until the status is not PF_IN_PROGRESS, and finish if it is
 * then PF_OK or PF_PARTIAL, since both have a path. The path is the same as in one go. Any other
 * query on the object may abandon the search.
 * Begin returns PF_IN_PROGRESS, or the reason why there is no path. */
PF_API pf_status pf_grid_begin(pf_query* query, pf_cell start, pf_cell goal, uint32_t flags);
PF_API pf_status pf_graph_begin(pf_query* query, pf_node start, pf_node goal, uint32_t flags);
PF_API pf_status pf_mesh_begin(pf_query* query, pf_position start, pf_position goal,
                               uint32_t flags);
/* Expands up to `work_budget` nodes; a block of cells counts as 8. HPA* plans in its first slice
 * and refines at least one leg in each; the other indexes take one slice.
 * The search goes on after a commit that changed nothing which it rests on. After any other it
 * starts again, and from then on doubles each budget, so that it always ends. */
PF_API pf_status pf_query_advance(pf_query* query, uint64_t work_budget);
/* May be repeated, and may follow a path call, as after PF_SHORT_BUFFER. If a commit has
 * outdated the path since, it searches again.
 * While HPA* is refining, it gives PF_IN_PROGRESS and the path so far, so a unit can set off. If a
 * commit then blocks that prefix, the search ends with PF_WORLD_CHANGED. */
PF_API pf_status pf_grid_finish(pf_query* query, pf_cell* points, size_t capacity, pf_path* path);
PF_API pf_status pf_graph_finish(pf_query* query, pf_node* points, size_t capacity, pf_path* path);
PF_API pf_status pf_mesh_finish(pf_query* query, pf_position* points, size_t capacity,
                                pf_path* path);

/* Where a path takes a link: from points[point - 1] to points[point]. */
typedef struct pf_link_use {
  uint32_t point;
  uint32_t link; /* Counted from zero, in the order they were given to the compiler. */
} pf_link_use;

typedef struct pf_query_report {
  uint64_t expanded; /* Nodes, in the last search. Labels and trees expand none. */
  uint64_t generated;
  const pf_link_use* links; /* Of the last path; valid until the next query. */
  size_t link_count;
} pf_query_report;

PF_API void pf_query_get_report(const pf_query* query, pf_query_report* report);

/* ---- Goals that are areas ---- */

/* Cells of a grid that the game adds and removes as it plays, such as its trees. Each change takes
 * constant time. Threads may share a set while it does not change. */
typedef struct pf_target_set pf_target_set;

PF_API pf_status pf_target_set_create(const pf_map* map, const pf_allocator* allocator,
                                      pf_target_set** set);
PF_API void pf_target_set_destroy(pf_target_set* set);
/* Adding a member, or removing a cell that is none, does nothing. */
PF_API pf_status pf_target_set_add(pf_target_set* set, pf_cell cell);
PF_API pf_status pf_target_set_remove(pf_target_set* set, pf_cell cell);
PF_API size_t pf_target_set_size(const pf_target_set* set);

/* A target may be blocked. To be beside one is to be on it, or one step away with no thin wall
 * between. A large agent is measured from the nearest cell that it covers. */
typedef enum pf_goal_kind {
  PF_TO_BESIDE = 0, /* Beside any of `cells`. */
  PF_TO_WITHIN,     /* No further than `range` from the nearest of `cells`, in a straight line. */
  PF_TO_ANY_OF,     /* On an open one of `points`, or beside a blocked one. */
  PF_TO_SET         /* Likewise for the members of `set`. */
} pf_goal_kind;

enum {
  /* PF_TO_WITHIN: and in sight of that cell. A blocked cell does not hide itself. */
  PF_GOAL_IN_SIGHT = 1,
  /* Square cells that meet only at a corner are not beside each other. */
  PF_GOAL_SIDES_ONLY = 2
};

/* What it points to must last until the path has been taken. */
typedef struct pf_grid_goal {
  pf_goal_kind kind;
  uint32_t flags;
  pf_rectangle cells;
  double range;
  const pf_cell* points;
  size_t count;
  const pf_target_set* set;
} pf_grid_goal;

/* Finds a cheapest path to any cell that meets the goal, as pf_grid_path does. `target` may be
 * null; with PF_OK it is the target that was reached. PF_CLOSEST needs a goal with `cells`. A query
 * whose only method is not exact may give PF_UNSUPPORTED_METHOD. */
PF_API pf_status pf_grid_path_to(pf_query* query, pf_cell start, const pf_grid_goal* goal,
                                 uint32_t flags, pf_cell* points, size_t capacity, pf_path* path,
                                 pf_cell* target);
/* The same in slices, as pf_grid_begin. A change to the set starts the search again. */
PF_API pf_status pf_grid_begin_to(pf_query* query, pf_cell start, const pf_grid_goal* goal,
                                  uint32_t flags);
/* The target, once such a search has given PF_OK; otherwise PF_NO_PATH. */
PF_API pf_status pf_grid_reached_target(pf_query* query, pf_cell* target);

/* The ground within range of a target, which may be blocked or off the mesh. Heights count from the
 * floor that the target stands on, or else from the ground nearest to it. */
typedef struct pf_mesh_goal {
  pf_position target;
  double range; /* In x and y, through walls too. It may be INFINITY. */
  double rise;  /* How far above or below the target the path may end; zero means `range`. */
  /* PF_GOAL_IN_SIGHT: and in sight of it, as by pf_mesh_sight. An obstacle that holds the target
   * does not hide it. */
  uint32_t flags;
} pf_mesh_goal;

/* Finds a cheapest path to any point that meets the goal, as pf_mesh_path does. The query must have
 * PF_AUTO, PF_HPA or, where no area has a cost, PF_POLYANYA among its methods, or else this gives
 * PF_UNSUPPORTED_METHOD. Asking for sight of a target that is further from the mesh than that is
 * wide may give PF_BAD_ARGUMENT. */
PF_API pf_status pf_mesh_path_to(pf_query* query, pf_position start, const pf_mesh_goal* goal,
                                 uint32_t flags, pf_position* points, size_t capacity,
                                 pf_path* path);
/* The same in slices, as pf_mesh_begin. The goal is copied. */
PF_API pf_status pf_mesh_begin_to(pf_query* query, pf_position start, const pf_mesh_goal* goal,
                                  uint32_t flags);

/* ---- Cost layers ---- */

enum { PF_LAYER_CLOSED = 0xFFFF };

/* The game's own array, read in place: for each cell, row by row, what to add to its terrain, or
 * PF_LAYER_CLOSED. It never opens a wall, and a sum stops at 65,535. For a large agent it applies
 * to the cell where that is placed. */
typedef struct pf_cost_layer {
  const uint16_t* extra;
  pf_rectangle cells; /* Those that it covers, on the map; zeroed, the whole map. */
  size_t row_length;  /* From one row of `extra` to the next; zero means the width. */
} pf_cost_layer;

/* Applies a layer to this query's calls, until it is set to null. The array may change between
 * calls, but not during a search in slices. PF_AUTO and PF_BLOCK_ASTAR can use a layer, and other
 * methods refuse. The first one takes memory, unless the query has a world or PF_BLOCK_ASTAR. */
PF_API pf_status pf_query_set_layer(pf_query* query, const pf_cost_layer* layer);

/* ---- Batches ---- */

/* One path of a batch. */
typedef struct pf_batch_path {
  double cost;
  size_t first; /* The path is points[first..first + count), with PF_OK or PF_PARTIAL. */
  size_t count;
  pf_status status;
  uint32_t link_count; /* How many links it takes. A single path call reports which. */
} pf_batch_path;

/* Finds a path from each start to the goal of the same index. Each is exactly what the single call
 * gives, with the same status. With labels and cold caches this is much faster than single calls,
 * since the waits for memory of several queries overlap. The paths lie one after another in
 * `points`. There is nothing to finish afterwards.
 *
 * PF_OK            paths[0..count) are set, and each has its own status.
 * PF_SHORT_BUFFER  likewise, but the paths with that status did not fit, and took no room. The sum
 *                  of all the counts is the capacity needed.
 * PF_BAD_ARGUMENT  the query or the flags do not suit the map; nothing is set.
 *
 * Any of points[0..capacity) that is in no path may be overwritten. */
PF_API pf_status pf_grid_paths(pf_query* query, const pf_cell* starts, const pf_cell* goals,
                               size_t count, uint32_t flags, pf_cell* points, size_t capacity,
                               pf_batch_path* paths);
PF_API pf_status pf_graph_paths(pf_query* query, const pf_node* starts, const pf_node* goals,
                                size_t count, uint32_t flags, pf_node* points, size_t capacity,
                                pf_batch_path* paths);
PF_API pf_status pf_mesh_paths(pf_query* query, const pf_position* starts, const pf_position* goals,
                               size_t count, uint32_t flags, pf_position* points, size_t capacity,
                               pf_batch_path* paths);

/* The costs that those paths would have, infinite where there is none. `statuses` may be null. */
PF_API pf_status pf_grid_distances(pf_query* query, const pf_cell* starts, const pf_cell* goals,
                                   size_t count, double* costs, pf_status* statuses);
PF_API pf_status pf_graph_distances(pf_query* query, const pf_node* starts, const pf_node* goals,
                                    size_t count, double* costs, pf_status* statuses);
PF_API pf_status pf_mesh_distances(pf_query* query, const pf_position* starts,
                                   const pf_position* goals, size_t count, double* costs,
                                   pf_status* statuses);

/* ---- Walking on a mesh ---- */

/* These calls follow the query's world, where a closed face is a wall. They use no index, take no
 * links unless they say so, and do not disturb a search in slices. Distances lie in x and y, and a
 * target's height is ignored.
 *
 * One that starts from a point gives PF_START_BLOCKED or PF_OUT_OF_BOUNDS, and writes nothing, if
 * that is not on open ground. A commit can cause this; pf_mesh_place then finds the way out. */

/* A position that is kept from frame to frame, so that a call from it starts with no lookup. The
 * hint is checked before it is used: any value is safe, also after a commit or a new position. */
typedef struct pf_mesh_point {
  pf_position position;
  uint32_t hint;
} pf_mesh_point;

typedef struct pf_mesh_hit {
  pf_mesh_point point;       /* On the ground, with its height. */
  double distance;           /* From the start. */
  double normal_x, normal_y; /* Of length 1, and pointing away from the wall. */
} pf_mesh_hit;

/* As pf_mesh_locate, but gives a point to keep. */
PF_API pf_status pf_mesh_place(pf_query* query, pf_position position, double distance,
                               pf_mesh_point* point);
/* The height of the floor that a path from `position` would start on; else PF_NO_PATH. */
PF_API pf_status pf_mesh_height(pf_query* query, pf_position position, double* height);

/* Moves the point straight towards `target`, and slides it along walls for as long as that brings
 * it nearer. It keeps to its floor and takes the ground's height. PF_OK if it gets there, and
 * PF_PARTIAL if it stops short. */
PF_API pf_status pf_mesh_move(pf_query* query, pf_mesh_point* point, pf_position target);
/* Follows the ground in a straight line. PF_PARTIAL: `hit` is the first wall. PF_OK: there is none,
 * so `hit` is the target, on whichever floor the line led to, and has a normal of zero. */
PF_API pf_status pf_mesh_raycast(pf_query* query, const pf_mesh_point* from, pf_position target,
                                 pf_mesh_hit* hit);
/* The nearest point of any wall or drop on this floor; PF_NO_PATH if none is within `radius`. The
 * normal points from there to `from`. */
PF_API pf_status pf_mesh_nearest_wall(pf_query* query, const pf_mesh_point* from, double radius,
                                      pf_mesh_hit* hit);
/* A point of the ground that can be walked to without leaving the circle of `radius` round `from`.
 * With INFINITY, it is anywhere that a path can reach, by links too. Equal areas are equally
 * likely. The same seed gives the same point on every platform, and seeds may simply count up. */
PF_API pf_status pf_mesh_random_point(pf_query* query, const pf_mesh_point* from, double radius,
                                      uint64_t seed, pf_mesh_point* point);

/* What a new query allows a path with PF_FOLLOW_GROUND, in the source's units. */
#define PF_GROUND_TOLERANCE 0.05
PF_API pf_status pf_mesh_set_ground_tolerance(pf_query* query, double height);

/* A point of an engine with y up: x, y and z are a position's x, height and y. */
typedef struct pf_vector {
  float x, y, z;
} pf_vector;

/* pf_mesh_finish, for such an engine. */
PF_API pf_status pf_mesh_finish_y_up(pf_query* query, pf_vector* points, size_t capacity,
                                     pf_path* path);

typedef struct pf_mesh_triangle {
  pf_position a, b, c; /* Counter-clockwise in x and y. They may lie in line. */
  uint32_t face;       /* The one that it is part of, as pf_world_set_face numbers them. */
  uint32_t walls;      /* Bits 0, 1 and 2 are set if the sides ab, bc and ca are walls. */
} pf_mesh_triangle;

/* Lists the ground that the query's agent can stand on now, for debug drawing. `*count` is set with
 * PF_OK and with PF_SHORT_BUFFER. */
PF_API pf_status pf_mesh_triangles(pf_query* query, pf_mesh_triangle* triangles, size_t capacity,
                                   size_t* count);

/* ---- Areas ---- */

/* The ground of a mesh that has one material and belongs to one object. */
typedef struct pf_area {
  const char* material; /* Empty if it has none, as is the object. */
  const char* object;
  double cost; /* For each unit of length, as the map was built. */
} pf_area;

/* Zero unless the map is a mesh whose source has names. Agents number their areas alike. */
PF_API uint32_t pf_map_area_count(const pf_map* map, uint32_t agent);
/* The names last as long as the map. */
PF_API pf_status pf_map_get_area(const pf_map* map, uint32_t agent, uint32_t index, pf_area* area);

/* Changes what the areas that `selector` picks cost this query, from now on. It is "material:NAME"
 * or "object:NAME". A cost is from 0.01 to 655.35, or INFINITY to keep out. While any area that can
 * be entered costs other than 1, only PF_AUTO and PF_HPA answer, and paths are near the best.
 * A query that was created for PF_HPA builds clusters for its costs here, which takes time and
 * memory. After PF_OUT_OF_MEMORY the costs hold, and it searches without them. */
PF_API pf_status pf_query_set_area_cost(pf_query* query, const char* selector, double cost);
/* Likewise with a cost for every area. A count of zero brings back the map's own. */
PF_API pf_status pf_query_set_area_costs(pf_query* query, const double* costs, size_t count);

typedef struct pf_area_crossing {
  pf_position position;
  uint32_t point; /* It lies from points[point] on, and before the next. */
  uint32_t area;  /* That the path is in from here. */
} pf_area_crossing;

/* Lists a path's start, and then each place where it enters another area. Along a border it is in
 * the cheaper one. PF_NO_PATH if it cannot be walked. `*count` is set with PF_SHORT_BUFFER too. */
PF_API pf_status pf_mesh_crossings(pf_query* query, const pf_position* points, size_t point_count,
                                   pf_area_crossing* crossings, size_t capacity, size_t* count);

/* ---- Many targets ---- */

/* Points prepared once, to be asked about many times. Threads may share them, each with a query of
 * the same map and agent. Answers are exact, and follow that query's world. They come from labels
 * or the hierarchy if both queries use it, and otherwise from searches; a method that is not exact
 * may give PF_UNSUPPORTED_METHOD. */
typedef struct pf_targets pf_targets;

/* A point that is blocked or off the map is never reached. Uses the query's allocator. */
PF_API pf_status pf_grid_targets(pf_query* query, const pf_cell* points, size_t count,
                                 pf_targets** targets);
PF_API pf_status pf_graph_targets(pf_query* query, const pf_node* points, size_t count,
                                  pf_targets** targets);
PF_API pf_status pf_mesh_targets(pf_query* query, const pf_position* points, size_t count,
                                 pf_targets** targets);
PF_API void pf_targets_destroy(pf_targets* targets);

/* The cheapest target to reach, the first of them on a tie. PF_NO_PATH if there is none. */
PF_API pf_status pf_grid_nearest(pf_query* query, pf_cell start, const pf_targets* targets,
                                 size_t* index, double* cost);
PF_API pf_status pf_graph_nearest(pf_query* query, pf_node start, const pf_targets* targets,
                                  size_t* index, double* cost);
PF_API pf_status pf_mesh_nearest(pf_query* query, pf_position start, const pf_targets* targets,
                                 size_t* index, double* cost);

/* Fills `costs` with a row for each start and a column for each target; infinite where there is no
 * path. */
PF_API pf_status pf_grid_matrix(pf_query* query, const pf_cell* starts, size_t count,
                                const pf_targets* targets, double* costs);
PF_API pf_status pf_graph_matrix(pf_query* query, const pf_node* starts, size_t count,
                                 const pf_targets* targets, double* costs);
PF_API pf_status pf_mesh_matrix(pf_query* query, const pf_position* starts, size_t count,
                                const pf_targets* targets, double* costs);

/* ---- Flow fields ---- */

/* The cost and the next step from every cell to the nearest of some goals, on a grid that is
 * not any-angle. Once it is computed, threads may share it. */
typedef struct pf_flow pf_flow;

typedef struct pf_flow_options {
  pf_allocator allocator;
  const pf_world* world;
  uint32_t agent;
} pf_flow_options;

PF_API pf_status pf_flow_create(const pf_map* map, const pf_flow_options* options, pf_flow** flow);
PF_API void pf_flow_destroy(pf_flow* flow);

/* Measures from the goals and not towards them, as for a unit's movement range. Steps then lead
 * back along the way. Only one-way steps and links tell the two apart. */
enum { PF_FLOW_OUTWARD = 1 };

/* Replaces the field, in time that follows the area reached. Cells that cost more than `limit`
 * stay unreached; pass INFINITY for none. A goal counts only while it is open. */
PF_API pf_status pf_flow_compute(pf_flow* flow, const pf_cell* goals, size_t count, double limit,
                                 uint32_t flags);

/* The same in slices: begin gives PF_IN_PROGRESS, and so does advance until the field is complete.
 * Budgets are those of pf_query_advance. Cells near the goals can be read before the end. */
PF_API pf_status pf_flow_begin(pf_flow* flow, const pf_cell* goals, size_t count, double limit,
                               uint32_t flags);
/* Also repairs the field after commits and touches, in time that follows the costs which change.
 * Until then, reading a field that a commit may have altered gives PF_WORLD_CHANGED. */
PF_API pf_status pf_flow_advance(pf_flow* flow, uint64_t work_budget);

/* Empties the field, and applies a layer, or null, to those that follow. */
PF_API pf_status pf_flow_set_layer(pf_flow* flow, const pf_cost_layer* layer);
/* Says that the layer has changed in these cells, so that pf_flow_advance repairs the field. */
PF_API pf_status pf_flow_touch(pf_flow* flow, pf_rectangle cells);

typedef struct pf_flow_step {
  double cost;
  pf_cell next;  /* At a goal, the goal. */
  uint32_t link; /* The link that leads there, or PF_NO_LINK. */
} pf_flow_step;

#define PF_NO_LINK UINT32_MAX

/* PF_NO_PATH for a cell that is unreached, and PF_IN_PROGRESS for one that is not yet settled. */
PF_API pf_status pf_flow_at(const pf_flow* flow, pf_cell cell, pf_flow_step* step);

typedef enum pf_direction {
  PF_EAST = 0,
  PF_SOUTH,
  PF_WEST,
  PF_NORTH,
  PF_SOUTH_EAST,
  PF_SOUTH_WEST,
  PF_NORTH_WEST,
  PF_NORTH_EAST,
  PF_AT_GOAL,
  PF_TAKE_LINK,
  PF_UNREACHED
} pf_direction;

/* Writes every cell, row by row: its cost or infinity, and its pf_direction. Either may be null. */
PF_API pf_status pf_flow_write(const pf_flow* flow, double* costs, uint8_t* directions);

#ifdef __cplusplus
}
#endif

#endif
