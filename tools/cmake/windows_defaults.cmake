# What the compiler and the tools need on Windows. It applies to the folder that includes it.
if(NOT WIN32)
  return()
endif()

set(include_first $<IF:$<BOOL:${MSVC}>,/FI,-include>${PROJECT_SOURCE_DIR}/compiler/base/windows.hpp)
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:${include_first}>)

# These versions read a narrow path as Latin-1, though they write one as UTF-8 (GCC bug 95048). A
# copy of the header with the right conversion takes its place.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  find_file(PF_FS_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
    REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(READ ${PF_FS_PATH_HEADER} header)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
    "_UCvt : std::codecvt_utf8_utf16<wchar_t>" header "${header}")
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/utf8_paths/bits/fs_path.h CONTENT "@header@" @ONLY)
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/utf8_paths)
endif()
