// Compiles tinygltf. Distributions' builds of it use another JSON library.
#include "compiler/base/rapidjson.hpp"

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>

#include <fstream>

#define TINYGLTF_IMPLEMENTATION
#include "compiler/import/scene/gltf/tinygltf.hpp"
