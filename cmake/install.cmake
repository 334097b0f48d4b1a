# What `cmake --install` and CPack put out.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS spvs_library EXPORT spv-structurize INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY structurizer/include/ frontend-microcode/include/ TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES third_party/NOTICES.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/third_party)
if(SPVS_BUILD_TOOLS)
  install(TARGETS ${SPVS_PROGRAMS})
  # This one is installed only on request, or every package would depend on LLVM.
  install(TARGETS ${SPVS_LLVM_PROGRAMS} COMPONENT llc EXCLUDE_FROM_ALL)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/spv-structurize)
install(EXPORT spv-structurize NAMESPACE spv-structurize:: FILE spv-structurize-targets.cmake
        DESTINATION ${package_dir})
write_basic_package_version_file(spv-structurize-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/spv-structurize-config.cmake
              ${PROJECT_BINARY_DIR}/spv-structurize-config-version.cmake DESTINATION ${package_dir})

# Paths in the pkg-config file count from the file itself, so that a tarball works wherever it is unpacked.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM SPVS_CXX_RUNTIME PREPEND -l OUTPUT_VARIABLE pc_runtime)
list(JOIN pc_runtime " " pc_runtime)
if(BUILD_SHARED_LIBS)
  set(pc_definitions -DSPVS_SHARED)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/spv-structurize.pc.in spv-structurize.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/spv-structurize.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The spv-structurize authors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
