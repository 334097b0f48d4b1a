# GCC 16's libstdc++ is newer than that of most systems, so the programs that we install carry their own. It is
# kept out of their dynamic symbols, because libfmt and Vulkan drivers bring the system's into the same process.
# Only the unwinder stays shared, so that an exception can pass from one to the other.

include(CheckLinkerFlag)

if(SPVS_STATIC_LIBSTDCXX AND LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT BUILD_SHARED_LIBS)
  check_linker_flag(CXX -static-libstdc++ SPVS_HAS_STATIC_LIBSTDCXX)
  if(SPVS_HAS_STATIC_LIBSTDCXX)
    foreach(program ${SPVS_PROGRAMS} ${SPVS_LLVM_PROGRAMS})
      target_link_options(${program} PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
    endforeach()
  else()
    message(STATUS "For want of libstdc++.a, the programs will run only where this compiler's libstdc++ is installed")
  endif()
endif()
