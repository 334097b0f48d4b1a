add_subdirectory(lib)

# A program's headers are included by the name of its folder.
include_directories(.)
add_subdirectory(cli)
add_subdirectory(conformance)
add_subdirectory(driver-fuzz)
add_subdirectory(llc)
if(SPVS_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
