# Stands in for the package file that Boost's own build would write.
if(NOT TARGET Boost::headers)
  cmake_path(SET boost_prefix NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../..)
  add_library(Boost::headers INTERFACE IMPORTED)
  target_include_directories(Boost::headers INTERFACE ${boost_prefix}/include)
  add_library(Boost::program_options INTERFACE IMPORTED)
  target_link_libraries(Boost::program_options INTERFACE
    Boost::headers ${boost_prefix}/lib/libboost_program_options.a)
endif()
