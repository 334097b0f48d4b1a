spvs_add_test(xenos_rendering_test
  SOURCES buffer_test.cpp ready_made_hosts_test.cpp vertex_data_test.cpp
          combined_test.cpp fetch_variants_test.cpp
          combiner_test.cpp derivative_test.cpp fixture.cpp host_test.cpp memory_export_test.cpp pixel_test.cpp
          texel_decode_test.cpp texture_host_test.cpp texture_test.cpp
          pixel_state_test.cpp rounding_test.cpp
          tessellation_test.cpp validation_test.cpp vertex_stage_test.cpp
  LIBRARIES spvs_test_file_writers spvs_test_xenos_reference)
