find_package(EXPAT REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
# RapidJSON's own package file differs from one distribution to the next, and it is only headers.
find_path(PF_RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)
target_include_directories(pf_compiler SYSTEM PRIVATE ${PF_RAPIDJSON_INCLUDE_DIR})
target_link_libraries(pf_compiler PRIVATE EXPAT::EXPAT PNG::PNG ZLIB::ZLIB)
