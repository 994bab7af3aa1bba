find_path(PF_TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
target_include_directories(pf_compiler SYSTEM PRIVATE ${PF_TINYGLTF_INCLUDE_DIR})
# It must be the first to include tinygltf. Parsing is a small part of a bake, and -O1 compiles fast.
set_source_files_properties(import/scene/gltf/tinygltf.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND NOT MSVC)
  # RapidJSON 1.1.0 has an invalid member in a template, which is never used.
  set_property(SOURCE import/scene/gltf/tinygltf.cpp APPEND PROPERTY
    COMPILE_OPTIONS -fdelayed-template-parsing -w)
endif()
