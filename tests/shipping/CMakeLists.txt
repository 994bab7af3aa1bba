# Only so that the linter knows how to compile the examples.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
add_library(examples OBJECT EXCLUDE_FROM_ALL
  ${examples}/game/game.c ${examples}/game/game.cpp ${examples}/tool/tool.cpp)
pf_target_defaults(examples)
target_link_libraries(examples PRIVATE pf::compiler)

# The sample game, which the tests play and `colony` times.
add_library(colony_game STATIC ${examples}/colony/colony.cpp)
pf_target_defaults(colony_game)
target_link_libraries(colony_game PUBLIC pf::runtime)
add_executable(colony ${examples}/colony/main.cpp)
pf_target_defaults(colony)
target_link_libraries(colony PRIVATE colony_game)

# A program built without the sanitizers cannot link libraries that were built with them.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT PF_INSTALL OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME shipping/declarations COMMAND ${here}/declarations.sh)
if(PF_BUILD_SHARED)
  add_test(NAME shipping/exports COMMAND ${here}/exports.sh $<TARGET_FILE:pf_shared>)
  add_test(NAME shipping/abi COMMAND ${here}/abi.sh $<TARGET_FILE:pf_shared>)
  add_test(NAME shipping/zstd_calls COMMAND ${here}/zstd_calls.sh ${PF_ZSTD_INCLUDE_DIR}
    $<TARGET_FILE:pf_shared> $<TARGET_FILE:pfc>)
endif()

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME shipping/install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(shipping/install PROPERTIES FIXTURES_SETUP installed)
foreach(check find_package find_package_make pkg_config compiler_library)
  add_test(NAME shipping/${check} COMMAND ${here}/examples.sh ${check} ${prefix})
  set_tests_properties(shipping/${check} PROPERTIES FIXTURES_REQUIRED installed)
endforeach()
