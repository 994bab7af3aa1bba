# Installs the libraries, pfc, and the files that CMake and pkg-config find them by. Everything is
# relative to the prefix, so the tree may be moved.
include(CMakePackageConfigHelpers)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pf)

# Builds all that is installed, and no tests.
add_custom_target(pf_products)

function(pf_install name)
  add_dependencies(pf_products ${ARGN})
  install(TARGETS ${ARGN} EXPORT pf-${name} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT pf-${name} NAMESPACE pf:: DESTINATION ${config_folder} FILE ${name}-targets.cmake)
endfunction()

set(runtimes pf_runtime)
if(PF_BUILD_SHARED)
  list(APPEND runtimes pf_shared)
  install(DIRECTORY tools/bindings/csharp DESTINATION ${CMAKE_INSTALL_DATADIR}/pf)
endif()
pf_install(runtime ${runtimes})
install(DIRECTORY runtime/include/pf TYPE INCLUDE)
if(PF_BUILD_COMPILER)
  pf_install(compiler_core pf_compiler_core)
  pf_install(compiler pf_compiler)
  pf_install(pfc pfc)
  install(DIRECTORY compiler/include/pf TYPE INCLUDE)
endif()

set(links_zstd OFF)
set(needs_static_zstd OFF)
if(PF_WITH_ZSTD AND NOT PF_ZSTD_SOURCE_DIR)
  set(links_zstd ON)
  include(${here}/zstd.cmake)
  # A runtime that was built for a static zstd makes calls that a shared one must not be given.
  if(PF_ZSTD_IS_STATIC)
    set(needs_static_zstd ON)
    cmake_path(GET PF_ZSTD_LIBRARY FILENAME static_zstd_name)
    cmake_path(GET PF_ZSTD_LIBRARY PARENT_PATH static_zstd_folder)
    set(pkg_config_zstd ${PF_ZSTD_LIBRARY})
  else()
    set(pkg_config_requires libzstd)
  endif()
endif()
configure_file(${here}/pf-config.cmake.in pf-config.cmake @ONLY)
# Source that was written for an earlier minor release still compiles.
write_basic_package_version_file(pf-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/pf-config.cmake ${PROJECT_BINARY_DIR}/pf-config-version.cmake
  ${here}/pf_add_map.cmake ${here}/zstd.cmake DESTINATION ${config_folder})

set(pkg_config_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkg_config_include ${pkg_config_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${here}/pf.pc.in pf.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pf.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL AND TARGET pf_zstd_decoder)
  include(${here}/source_bundle.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_VENDOR pf)
  set(CPACK_PACKAGE_CONTACT "The pf authors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libzstd-dev)
  include(CPack)
endif()
