# ductus_web_bench(NAME SOURCE) is a client that starts `ductus serve` for itself.
function(ductus_web_bench name source)
  add_executable(${name} ${source})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/include"
                             "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name} PRIVATE DUCTUS_PROGRAM="$<TARGET_FILE:ductus>")
  add_dependencies(${name} ductus)
  add_dependencies(benchmarks ${name})
endfunction()

if(DUCTUS_SERVER)
  ductus_web_bench(bench_web load.cpp)
  ductus_web_bench(bench_routes routes.cpp)
endif()
