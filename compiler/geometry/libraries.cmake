# Clipper 6, for polygon union and difference.
find_path(PF_CLIPPER_INCLUDE_DIR polyclipping/clipper.hpp REQUIRED)
find_library(PF_CLIPPER_LIBRARY polyclipping REQUIRED)
target_include_directories(pf_compiler_core SYSTEM PRIVATE ${PF_CLIPPER_INCLUDE_DIR})
target_link_libraries(pf_compiler_core PRIVATE ${PF_CLIPPER_LIBRARY})
