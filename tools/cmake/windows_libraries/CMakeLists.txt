# Builds the parts that pfc.exe needs of libraries whose own build cannot give just those parts.
# tools/scripts/windows.sh unpacks their sources in SOURCES, and builds the other libraries.
cmake_minimum_required(VERSION 3.22)
project(windows_libraries CXX)

function(add_part name pattern headers)
  file(GLOB sources ${SOURCES}/${pattern})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE ${headers})
  install(TARGETS ${name})
endfunction()

add_part(boost_program_options ${BOOST}/libs/program_options/src/*.cpp ${CMAKE_INSTALL_PREFIX}/include)
install(FILES BoostConfig.cmake DESTINATION lib/cmake/Boost)

add_part(polyclipping libpolyclipping/cpp/clipper.cpp "")
install(FILES ${SOURCES}/libpolyclipping/cpp/clipper.hpp DESTINATION include/polyclipping)

set(recast_headers ${SOURCES}/recastnavigation/Recast/Include)
add_part(Recast recastnavigation/Recast/Source/*.cpp ${recast_headers})
install(DIRECTORY ${recast_headers}/ DESTINATION include/recastnavigation)
