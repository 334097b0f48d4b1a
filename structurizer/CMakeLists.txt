add_library(spvs_core STATIC
  src/spirv/builder.cpp
  src/spirv/module.cpp
)
target_include_directories(spvs_core PUBLIC include src)
target_include_directories(spvs_core SYSTEM PUBLIC ${SPVS_SPIRV_HEADERS_DIR})
if(NOT MSVC)
  target_compile_options(spvs_core PRIVATE -fno-exceptions -fno-rtti)
endif()
