# Distributions ship Recast with no package file.
find_path(PF_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(PF_RECAST_LIBRARY Recast REQUIRED)
target_include_directories(pf_compiler SYSTEM PRIVATE ${PF_RECAST_INCLUDE_DIR})
target_link_libraries(pf_compiler PRIVATE ${PF_RECAST_LIBRARY})
