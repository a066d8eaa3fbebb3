# What bench/peers/run needs. It passes the folder where it has installed the peers.
set(DUCTUS_RUNTIMES "" CACHE PATH "A conda environment made from bench/peers/runtimes.yml")
if(NOT DUCTUS_RUNTIMES)
  return()
endif()

function(peers_module name source)
  add_library(peers_${name} MODULE ${source})
  target_link_libraries(peers_${name} PRIVATE ductus::ditto)
  # Each module keeps its own kernels, whatever flags the others were built with.
  set_target_properties(peers_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()

peers_module(ductus ductus_jobs.cpp)
target_link_libraries(peers_ductus PRIVATE ductus::dispatch)

peers_module(native ductus_jobs.cpp)
target_compile_options(peers_native PRIVATE -march=native)

peers_module(onnx onnx_jobs.cpp)
target_include_directories(peers_onnx SYSTEM PRIVATE
                           "${DUCTUS_RUNTIMES}/include/onnxruntime/core/session")
target_link_libraries(peers_onnx PRIVATE "${DUCTUS_RUNTIMES}/lib/libonnxruntime.so")

add_custom_target(peers)
add_dependencies(peers peers_ductus peers_native peers_onnx ductus)
