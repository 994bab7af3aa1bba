#[[
pf_add_map(<target> <source> [OUTPUT <file>] [CONFIG <file>] [OPTIONS <pfc build option>...])

Compiles a map before <target> is built, and again whenever pfc, the options or any file that the
map names has changed. If there is no such target, it becomes one that is built by default.

<source> and CONFIG are relative to the current source folder. OUTPUT is relative to the current
binary folder, and is by default the source's name with .pfa.

The pfc used is PF_PFC if set, else the target pf::pfc, else one on the PATH.
]]
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(pf_add_map target source)
  cmake_parse_arguments(PARSE_ARGV 2 map "" "OUTPUT;CONFIG" "OPTIONS")
  if(map_UNPARSED_ARGUMENTS OR map_KEYWORDS_MISSING_VALUES MATCHES "OUTPUT|CONFIG")
    message(FATAL_ERROR "pf_add_map(${target} ${source}): expected "
      "[OUTPUT file] [CONFIG file] [OPTIONS option...], but got: ${ARGN}")
  endif()

  if(TARGET pf::pfc AND NOT PF_PFC AND NOT CMAKE_CROSSCOMPILING)
    set(pfc pf::pfc)
  else()
    find_program(PF_PFC pfc NO_CMAKE_FIND_ROOT_PATH DOC "The pfc that compiles maps")
    if(NOT PF_PFC)
      message(FATAL_ERROR "pf_add_map needs pfc. Install it, or set PF_PFC to its path, or "
        "turn on PF_BUILD_COMPILER to build it here.")
    endif()
    set(pfc ${PF_PFC})
  endif()

  cmake_path(ABSOLUTE_PATH source NORMALIZE)
  if(NOT map_OUTPUT)
    cmake_path(GET source STEM LAST_ONLY stem)
    set(map_OUTPUT ${stem}.pfa)
  endif()
  cmake_path(ABSOLUTE_PATH map_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
  cmake_path(GET map_OUTPUT PARENT_PATH folder)
  if(map_CONFIG)
    cmake_path(ABSOLUTE_PATH map_CONFIG NORMALIZE)
    list(APPEND map_OPTIONS --config ${map_CONFIG})
  endif()

  # The build system has decided that the map is stale, perhaps because pfc itself is new.
  add_custom_command(OUTPUT ${map_OUTPUT}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${pfc} build ${source} -o ${map_OUTPUT} --rebuild
      --depfile ${map_OUTPUT}.d --depfile-for cmake ${map_OPTIONS}
    DEPENDS ${pfc} ${source} ${map_CONFIG}
    DEPFILE ${map_OUTPUT}.d
    COMMENT "Compiling map ${source}"
    VERBATIM)
  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  target_sources(${target} PRIVATE ${map_OUTPUT})
endfunction()

cmake_policy(POP)
