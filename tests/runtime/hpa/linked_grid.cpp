// Each folder is its own program, and this one shares the searches' oracle for links.
#include "tests/runtime/search/linked_grid.cpp"  // NOLINT(bugprone-suspicious-include)
