# Generated headers insist on the exact library version, so they are made at build time.
find_program(PF_FLATC flatc REQUIRED)
find_path(PF_FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_path(PF_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.fbs)
foreach(schema IN LISTS schemas)
  string(REPLACE .fbs _generated.h header ${generated}/schema/${schema})
  add_custom_command(OUTPUT ${header} DEPENDS ${schema} records.fbs
    COMMAND ${PF_FLATC} --cpp --scoped-enums -o ${generated}/schema ${schema}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  list(APPEND headers ${header})
endforeach()

add_library(pf_schema INTERFACE ${headers})
target_include_directories(pf_schema SYSTEM INTERFACE
  ${generated} ${PF_FLATBUFFERS_INCLUDE_DIR} ${PF_XXHASH_INCLUDE_DIR})
