#ifndef PF_PF_H
#define PF_PF_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum pf_status {
  PF_OK = 0,
  PF_NO_PATH = 1,
  PF_START_BLOCKED = 2,
  PF_GOAL_BLOCKED = 3,
  PF_OUT_OF_BOUNDS = 4,
  PF_PARTIAL = 5,
  PF_IN_PROGRESS = 6,
  PF_SHORT_BUFFER = 7,
  PF_OUT_OF_NODES = 8,
  PF_OUT_OF_MEMORY = 9,
  PF_BAD_ARGUMENT = 10,
  PF_UNSUPPORTED_METHOD = 11,
  PF_STALE_INDEX = 12,
  PF_WORLD_CHANGED = 13,
  PF_CANNOT_READ = 14,
  PF_NOT_AN_ARTIFACT = 15,
  PF_WRONG_VERSION = 16,
  PF_TRUNCATED = 17,
  PF_DAMAGED = 18,
  PF_NO_ZSTD = 19,
  PF_WRONG_MAP = 20
} pf_status;

typedef struct pf_cell {
  int32_t x, y;
} pf_cell;

typedef struct pf_position {
  double x, y, height;
} pf_position;

typedef struct pf_allocator {
  void* (*allocate)(void* user, size_t bytes);
  void (*release)(void* user, void* memory, size_t bytes);
  void* user;
} pf_allocator;

#ifdef __cplusplus
}
#endif

#endif
