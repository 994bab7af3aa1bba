// tinygltf, as this project configures it. Include it only through this file.
#pragma once

// Textures are never needed, so they are neither decoded nor required to exist.
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define TINYGLTF_NO_EXTERNAL_IMAGE
// Files are read through SourceFiles, which lists them for the depfile.
#define TINYGLTF_NO_FS
#define TINYGLTF_USE_RAPIDJSON
#define TINYGLTF_NO_INCLUDE_RAPIDJSON
// The other allocator is a global, which would let only one file be read at a time.
#define TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR
// A tool that links this library may have a tinygltf of its own, configured otherwise.
#define tinygltf pf_tinygltf

#include <tiny_gltf.h>  // IWYU pragma: export
