# Generated headers insist on the exact library version, so they are made at build time, and the
# library's headers are looked for beside flatc first. All of this is the same for every platform,
# so a cross build takes the host's.
find_program(PF_FLATC flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
cmake_path(GET PF_FLATC PARENT_PATH flatc_folder)
cmake_path(SET hint NORMALIZE ${flatc_folder}/../include)
find_path(PF_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED
  HINTS ${hint} NO_CMAKE_FIND_ROOT_PATH)
find_path(PF_XXHASH_INCLUDE_DIR xxhash.h REQUIRED HINTS ${hint} NO_CMAKE_FIND_ROOT_PATH)
find_path(PF_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED HINTS ${hint} NO_CMAKE_FIND_ROOT_PATH)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.fbs)
foreach(schema IN LISTS schemas)
  string(REPLACE .fbs _generated.h header ${generated}/schema/${schema})
  add_custom_command(OUTPUT ${header} DEPENDS ${schema} records.fbs VERBATIM
    COMMAND ${PF_FLATC} --cpp --scoped-enums -o ${generated}/schema ${schema}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  list(APPEND headers ${header})
endforeach()

add_library(pf_schema INTERFACE ${headers})
target_include_directories(pf_schema SYSTEM INTERFACE ${generated})
if(CMAKE_CROSSCOMPILING)
  # The host's whole include folder would hide the target's C library.
  file(COPY ${PF_FLATBUFFERS_INCLUDE_DIR}/flatbuffers ${PF_XXHASH_INCLUDE_DIR}/xxhash.h
    ${PF_HIGHWAY_INCLUDE_DIR}/hwy DESTINATION ${generated})
else()
  target_include_directories(pf_schema SYSTEM INTERFACE
    ${PF_FLATBUFFERS_INCLUDE_DIR} ${PF_XXHASH_INCLUDE_DIR} ${PF_HIGHWAY_INCLUDE_DIR})
endif()
