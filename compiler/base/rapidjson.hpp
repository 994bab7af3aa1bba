// The parts of RapidJSON that the project reads and writes JSON with. Include them through this
// file: RapidJSON adds to a null pointer when it first grows a stack, which the sanitizer reports.
#pragma once

#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
// IWYU pragma: begin_exports
#include <rapidjson/encodings.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
// IWYU pragma: end_exports
#ifdef __clang__
#pragma clang attribute pop
#endif
