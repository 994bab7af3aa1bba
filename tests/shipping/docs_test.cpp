#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

namespace fs = std::filesystem;

std::string without_indents(const fs::path& file) {
  std::ifstream in(file);
  std::string text;
  for (std::string line; std::getline(in >> std::ws, line);) text += line + '\n';
  return text;
}

TEST_CASE("the code in the docs is taken from the examples") {
  const fs::path docs = PF_TEST_MAPS "/../../docs";
  std::string examples;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(docs / "examples")) {
    if (entry.is_regular_file()) examples += without_indents(entry);
  }
  for (const char* page : {"../README.md", "goals.md", "integration.md", "pipeline.md",
                           "queries.md", "scenes.md", "worlds.md"}) {
    std::istringstream text(without_indents(docs / page));
    int blocks = 0;
    for (std::string fence, line; std::getline(text, fence);) {
      if (!fence.starts_with("```")) continue;
      std::string code;
      while (std::getline(text, line) && line != "```") code += line + '\n';
      if (fence == "```sh" || fence == "```text") continue;
      CHECK_MESSAGE(examples.find(code) != std::string::npos, page, " has ", code);
      ++blocks;
    }
    CHECK(blocks > 0);
  }
}

}  // namespace
