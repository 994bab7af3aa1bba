#include "compiler/import/mesh/mesh_import.hpp"
#include "tests/compiler/import/import_checks.hpp"
#include "tests/support/temp_folder.hpp"

namespace pf::test {
namespace {

/// The number of vertices in use, or the message if the file is refused.
std::string obj_vertices(const std::string& text) {
  TempFolder folder;
  compiler::SourceFiles sources;
  std::string count;
  const std::string error = error_from([&] {
    count = std::to_string(
        compiler::import_mesh_source(folder.write("a.obj", text), {}, sources).vertices.size());
  });
  return count + error;
}

const std::string obj_corners = "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\n";

TEST_CASE("a backslash continues any line of an .obj, but no comment") {
  for (const std::string& text : as_people_save("# C:\\maps\\\nv 0 \\\n0 0\nv\\\n4 0 0\ng a \\ \n "
                                                "2\nv 4 0 4\nv 0 0 4\nf 1 2 3\\\n4\n")) {
    CHECK(obj_vertices(text) == "4");
  }
  CHECK(obj_vertices(obj_corners + "g a \\\n\nf 1 2 3 \\\n\\\n4 \\") == "4");
  CHECK_SAYS(obj_vertices(obj_corners + "f 1 \\\r\n2 3\nf 1 3 9\n"), "a.obj:7: a face's vertex");
}

TEST_CASE("an .obj statement is skipped unless it would add ground") {
  CHECK(obj_vertices(obj_corners +
                     "lod 1\nc_interp off\nshadow_obj a.obj\ncurv2 1 2\nvc 1 0 0\nfo 1 2 3 4\n") ==
        "4");
  for (const char* line : {"surf 0 1 0 1 1 2 3 4", "call more.obj", "f1 3 4", "1 3 4"}) {
    CHECK_SAYS(obj_vertices(obj_corners + "f 1 2 3\n" + line), "starts no statement");
  }
}

}  // namespace
}  // namespace pf::test
