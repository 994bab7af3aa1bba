#include "compiler/import/dimacs.hpp"

#include "tests/compiler/import/import_checks.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

using namespace compiler;

GraphMap read_graph_text(const std::string& graph, const std::string& points = {}) {
  const TempFolder folder;
  SourceFiles sources;
  std::optional<std::filesystem::path> coordinates;
  if (!points.empty()) coordinates = folder.write("a.co", points);
  return import_dimacs(folder.write("a.gr", graph), coordinates, sources);
}

std::string graph_refusal(const std::string& graph, const std::string& points = {}) {
  return error_from([&] { read_graph_text(graph, points); });
}

TEST_CASE("a graph keeps its loops, zero weights and huge weights, however it was saved") {
  for (const std::string& text :
       as_people_save("c roads\np sp 3 2\na 1 1 0\nc---\nA\t3 2  9007199254740992\nc\n")) {
    const GraphMap graph = read_graph_text(text, "p aux sp co 3\nv 3 -5 6\nv 1 1 2\nv 2 3 4\n");
    CHECK(graph.node_count == 3);
    CHECK(graph.first_node == 1);
    REQUIRE(graph.arcs.size() == 2);
    CHECK(graph.arcs[0].weight == 0);
    CHECK(graph.arcs[1].from == 2);
    CHECK(graph.arcs[1].to == 1);
    CHECK(graph.arcs[1].weight == uint64_t{1} << 53);
    REQUIRE(graph.points.size() == 3);
    CHECK(graph.points[2].x == -5);
    CHECK(graph.points[2].y == 6);
  }
}

TEST_CASE("a bad graph is refused with its line and cause") {
  CHECK_SAYS(graph_refusal("p sp 2 1\na 1 2 -1\n"), "a.gr:2: a weight must be");
  CHECK_SAYS(graph_refusal("p sp 2 1\na 1 2 9007199254740993\n"), "a weight must be");
  CHECK_SAYS(graph_refusal("p sp 2 1\na 0 2 1\n"), "a node must be a whole number from 1 to 2");
  CHECK_SAYS(graph_refusal("p sp 2 100000000\na 1 2 1\n"),
             "a.gr:1: the header promises 100000000 arcs");
  CHECK_SAYS(graph_refusal("p sp 2 2\na 1 2 1\nc padding\n"), "ends after 1");
  CHECK_SAYS(graph_refusal("p sp 2 1\na 1 2 1\na 2 1 1\n"), "a.gr:3: the header promises 1");
  CHECK_SAYS(graph_refusal("p sp 2 0\n", "p aux sp co 1\nv 1 0 0\n"), "a.co:1: it has 1 nodes");
  CHECK_SAYS(graph_refusal("p sp 2 0\n", "p aux sp co 2\nv 1 0 0\nv 1 0 0\n"),
             "node 1 is listed twice");
}

}  // namespace
}  // namespace pf::test
