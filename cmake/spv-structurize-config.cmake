include(${CMAKE_CURRENT_LIST_DIR}/spv-structurize-targets.cmake)
