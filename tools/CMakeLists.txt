find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)

# Each of these folders is a library, so that the tests can link it as pfc does.
foreach(folder analysis draw generate)
  add_library(pf_${folder} STATIC)
  pf_target_defaults(pf_${folder})
  pf_add_sources(pf_${folder} ${folder})
  target_link_libraries(pf_${folder} PUBLIC pf::compiler_core PRIVATE TBB::tbb fmt::fmt Boost::headers)
endforeach()
target_link_libraries(pf_draw PUBLIC pf_analysis PRIVATE PNG::PNG)
target_include_directories(pf_draw SYSTEM PRIVATE ${PF_RAPIDJSON_INCLUDE_DIR})

add_executable(pfc)
add_executable(pf::pfc ALIAS pfc)
pf_target_defaults(pfc)
pf_add_sources(pfc pfc)
pf_optimise_lightly(pfc)
target_link_libraries(pfc PRIVATE pf_analysis pf_draw pf_generate pf::compiler
  Boost::program_options TBB::tbb fmt::fmt)

if(PF_BUILD_TESTS)
  add_executable(time_calls experiments/time_calls.cpp)
  pf_target_defaults(time_calls)
  pf_optimise_lightly(time_calls)
  target_link_libraries(time_calls PRIVATE pf::compiler fmt::fmt)
endif()
