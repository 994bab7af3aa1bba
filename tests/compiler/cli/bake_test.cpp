// Runs the commands of docs/scenes.md.
#include <doctest/doctest.h>

#include "tests/compiler/cli/shell.hpp"

namespace pf::test {
namespace {

struct Courtyard : Shell {
  Courtyard() { std::filesystem::copy(PF_TEST_MAPS "/../../docs/examples/scene", path()); }

  bool walks(const std::string& words) const {
    return out("query " + words + " --json").starts_with(R"({"status":"ok")");
  }
};

TEST_CASE("the courtyard is refused as a navmesh, and is walked once baked") {
  const Courtyard shell;
  CHECK(shell.pfc("build courtyard.gltf -o courtyard.pfa").says("--bake"));
  const std::string upstairs = "courtyard.pfa --from 1,10,0 --to 12,2,3";
  shell.out("build courtyard.gltf -o courtyard.pfa --bake");
  CHECK_FALSE(shell.walks(upstairs));
  shell.out("build courtyard.gltf -o courtyard.pfa --bake --exclude Door");
  CHECK(shell.walks(upstairs));
  shell.out("verify courtyard.pfa --source courtyard.gltf --samples 50");

  shell.out("draw courtyard.pfa -o floors.svg --from 1,10,0 --to 12,2,3");
  CHECK(shell.read("floors.svg").find("floor 2") != std::string::npos);
  shell.out("draw courtyard.pfa -o stacked.svg --floors stacked");
  CHECK(shell.read("stacked.svg").find("floor 2") == std::string::npos);

  shell.out("convert courtyard.gltf -o navmesh.obj --bake --exclude Door");
  shell.out("build navmesh.obj -o again.pfa --climb 0.8");
  const std::string question = " --from 1,10,0 --to 12,2,3 --distance --json";
  CHECK(shell.out("query again.pfa" + question).substr(0, 28) ==
        shell.out("query courtyard.pfa" + question).substr(0, 28));
}

TEST_CASE("a config file bakes the courtyard for three agents") {
  const Courtyard shell;
  const std::string build = "build courtyard.gltf -o c.pfa --config courtyard.cfg";
  shell.out(build);
  CHECK(shell.pfc(build).says("up to date"));
  shell.out("verify c.pfa --source courtyard.gltf --samples 20");
  CHECK(shell.walks("c.pfa --agent guard --from 1,1,0 --to 12,10,0"));
  CHECK_FALSE(shell.walks("c.pfa --agent ogre --from 2,2,0 --to 12,10,0"));
  CHECK(shell.walks("c.pfa --agent duck --from 1,1,0 --to 4,10,0"));
  CHECK_FALSE(shell.walks("c.pfa --agent guard --from 1,1,0 --to 4,10,0"));
}

TEST_CASE("the flags of a bake are refused without one") {
  const Courtyard shell;
  CHECK(shell.pfc("build courtyard.gltf -o c.pfa --slope 30").says("only for --bake"));
  CHECK(shell.pfc("build courtyard.gltf -o c.pfa --bake --voxel 0.3").says("WIDTH,HEIGHT"));
  CHECK(shell.pfc("build a.map -o c.pfa --bake").says("--bake is for .obj and glTF"));
  CHECK(shell.pfc("build a.map -o c.pfa --agent a=1,2").says("only for --bake"));
}

}  // namespace
}  // namespace pf::test
