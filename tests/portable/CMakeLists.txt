# Uses only the public API, so it builds wherever the runtime does. `tools/dev platforms` compares
# what it prints on each.
add_executable(portable)
pf_target_defaults(portable)
pf_add_sources(portable .)
pf_optimise_lightly(portable)
if(WIN32 AND TARGET pf::shared)
  target_link_libraries(portable PRIVATE pf::shared)
else()
  target_link_libraries(portable PRIVATE pf::runtime)
endif()
if(EMSCRIPTEN)
  # Linking above -O1 runs Binaryen's optimiser, and conda-forge pairs Emscripten with too old a one.
  target_link_options(portable PRIVATE -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME
    -sSTACK_SIZE=65536 -sSTACK_OVERFLOW_CHECK=2)
endif()

if(NOT PF_BUILD_COMPILER)
  return()
endif()

function(add_map name source)
  pf_add_map(portable_maps ../maps/${source} OUTPUT maps/${name}.pfa OPTIONS --quiet ${ARGN})
endfunction()
set(all_indexes --index labels,ch,hpa,trees)
add_map(village village.map ${all_indexes} --agent walker=1 --agent cart=2)
add_map(linked village.map --index labels,ch,hpa --link 5,5:50,35=3 --link 72,47:2,62=8:one-way)
add_map(vier-wege-村 village.map ${all_indexes} --moves 4 --compress none)
add_map(any-angle village.map --index labels,ch --moves any)
add_map(marsh village.map ${all_indexes} --cost S=2.5)
add_map(streets streets.gr --index labels,ch)
add_map(lanes lanes.gr --index labels,ch,trees)
add_map(quarry quarry.poly --index labels,ch --agent walker=0 --agent cart=1.25)
add_test(NAME portable COMMAND portable ${CMAKE_CURRENT_BINARY_DIR}/maps)
