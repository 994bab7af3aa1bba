# zstd's decoder alone, from source: for platforms that have no zstd library, and the smallest game.
set(lib ${PF_ZSTD_SOURCE_DIR}/lib)
if(NOT EXISTS ${lib}/zstd.h)
  message(FATAL_ERROR "pf: PF_ZSTD_SOURCE_DIR must hold lib/zstd.h, but is ${PF_ZSTD_SOURCE_DIR}")
endif()
file(GLOB sources ${lib}/common/*.c ${lib}/decompress/*.c)
list(FILTER sources EXCLUDE REGEX "/(pool|threading)\\.c$")

add_library(pf_zstd_decoder OBJECT ${sources})
set_target_properties(pf_zstd_decoder PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_definitions(pf_zstd_decoder PRIVATE
  ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_STRIP_ERROR_STRINGS ZSTD_TRACE=0)
if(NOT MSVC)
  target_compile_options(pf_zstd_decoder PRIVATE -ffunction-sections -fdata-sections)
endif()
