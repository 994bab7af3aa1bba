cmake_minimum_required(VERSION 3.22)
project(tool C CXX)

find_package(pf 0.1 REQUIRED COMPONENTS compiler_core)
add_executable(tool tool.cpp)
target_link_libraries(tool PRIVATE pf::compiler_core)
