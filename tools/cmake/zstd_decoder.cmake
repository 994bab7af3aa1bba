# zstd's decoder alone, from source: for platforms that have no zstd library, and the smallest game.
set(lib ${PF_ZSTD_SOURCE_DIR}/lib)
if(NOT EXISTS ${lib}/zstd.h)
  message(FATAL_ERROR "pf: PF_ZSTD_SOURCE_DIR must hold lib/zstd.h, but is ${PF_ZSTD_SOURCE_DIR}")
endif()
file(GLOB sources ${lib}/common/*.c ${lib}/decompress/*.c)
list(FILTER sources EXCLUDE REGEX "/(pool|threading)\\.c$")

add_library(pf_zstd_decoder OBJECT ${sources})
set_target_properties(pf_zstd_decoder PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
# One decoding loop of each kind, where zstd would keep several and choose as it runs.
target_compile_definitions(pf_zstd_decoder PRIVATE
  HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT DYNAMIC_BMI2=0
  ZSTD_DISABLE_ASM ZSTD_LEGACY_SUPPORT=0 ZSTD_STRIP_ERROR_STRINGS ZSTD_TRACE=0
  ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)
if(NOT MSVC)
  target_compile_options(pf_zstd_decoder PRIVATE $<$<CONFIG:Release>:-O2>
    -ffunction-sections -fdata-sections)
endif()
