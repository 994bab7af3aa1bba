cmake_minimum_required(VERSION 3.22)
project(game CXX)

# Takes pf from a git repository if given one, and else from an installation.
if(PF_URL)
  include(FetchContent)
  FetchContent_Declare(pf GIT_REPOSITORY ${PF_URL} GIT_TAG ${PF_TAG})
  FetchContent_MakeAvailable(pf)
else()
  find_package(pf 0.1 REQUIRED COMPONENTS runtime)
endif()

add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_20)
target_link_libraries(game PRIVATE pf::runtime)

pf_add_map(game levels/yard.tmx CONFIG levels/yard.cfg)
