// All that pfc asks of the operating system beyond the standard library. posix.cpp and windows.cpp
// each define the whole of it.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pf::cli {

/// Call this first.
void prepare_process();

/// Ctrl-C and other requests to stop wait until `work` is done. One thread at a time runs it.
void run_uninterrupted(const std::function<void()>& work);

/// The files that a word of the command line names. Shells on Windows leave `*` and `?` to the
/// program. A pattern that matches nothing stands for itself.
std::vector<std::string> expand_wildcards(const std::string& word);

/// The same text for any two spellings that the file system takes for one name.
std::string comparable_name(const std::filesystem::path& file);

/// Whether standard error is a terminal that understands escape sequences.
bool errors_go_to_terminal();

/// Whether this names a pipe, a terminal or the like.
bool is_device(const std::filesystem::path& file);
bool is_open_as(const std::filesystem::path& file, std::FILE* stream);

/// Gives a file whose content is right the current time, so that Make sees it as up to date.
/// A failure is ignored, since a read-only file is still up to date.
void touch(const std::filesystem::path& file);
/// Compares times of modification, as finely as the file system keeps them.
bool is_newer(const std::filesystem::path& file, const std::filesystem::path& other);

/// An attribute is a few bytes that are kept with a file, outside its content. Reading is true if
/// the file has one of exactly this size. Writing leaves the file's time alone, and may fail.
bool read_attribute(const std::filesystem::path& file, const std::string& name,
                    std::span<std::byte> value);
void write_attribute(const std::filesystem::path& file, const std::string& name,
                     std::span<const std::byte> value);

}  // namespace pf::cli
