# Defines pf::zstd if the library is found. zstd's own package file is missing from some
# distributions, and names its targets differently on the rest.
find_path(PF_ZSTD_INCLUDE_DIR zstd.h)
find_library(PF_ZSTD_LIBRARY NAMES zstd zstd_static libzstd)
if(PF_ZSTD_INCLUDE_DIR AND PF_ZSTD_LIBRARY AND NOT TARGET pf::zstd)
  add_library(pf::zstd UNKNOWN IMPORTED)
  set_target_properties(pf::zstd PROPERTIES
    IMPORTED_LOCATION "${PF_ZSTD_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${PF_ZSTD_INCLUDE_DIR}")
endif()

# A .dll.a or a plain .lib may only stand for a DLL, so neither counts as static.
set(PF_ZSTD_IS_STATIC OFF)
if(PF_ZSTD_LIBRARY MATCHES "(\\.a|_static\\.lib)$" AND NOT PF_ZSTD_LIBRARY MATCHES "\\.dll\\.a$")
  set(PF_ZSTD_IS_STATIC ON)
endif()
