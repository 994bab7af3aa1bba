find_package(Boost REQUIRED CONFIG COMPONENTS program_options)
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(pfc)
add_executable(pf::pfc ALIAS pfc)
pf_target_defaults(pfc)
pf_add_sources(pfc pfc)
pf_optimise_lightly(pfc)
target_compile_definitions(pfc PRIVATE PF_VERSION="${PROJECT_VERSION}")
target_link_libraries(pfc PRIVATE
  pf::compiler Boost::program_options TBB::tbb fmt::fmt nlohmann_json::nlohmann_json)
