# The benchmark's measuring tools.
add_executable(bench_cpu_time cpu_time.c)
add_executable(bench_library library.c)
add_executable(bench_run_process run_process.c)
target_link_libraries(bench_library PRIVATE solver)
add_custom_target(benchmark DEPENDS fewest bench_cpu_time bench_library bench_run_process)
