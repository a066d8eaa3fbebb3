# Each NAME_bench.cpp is one Google Benchmark program, built as bench_NAME.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.*)_bench.cpp" "bench_\\1" name ${source})
  ductus_program(${name} ${source})
  ductus_link(${name} PRIVATE benchmark)
  add_dependencies(benchmarks ${name})
endforeach()

# This one includes the kernels directly, so they use what its flags allow.
if(DUCTUS_HAS_NATIVE_FLAG AND NOT CMAKE_CROSSCOMPILING)
  target_compile_options(bench_kernels PRIVATE -march=native)
endif()

if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/peers/CMakeLists.txt")
  add_subdirectory(peers)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(web)
endif()
