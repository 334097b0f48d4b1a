spvs_add_test(bench_test SOURCES bench_test.cpp LIBRARIES spvs_bench)
