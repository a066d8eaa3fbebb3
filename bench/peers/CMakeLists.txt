# What bench/peers/run needs. It passes the folder where it has installed the peers.
set(DUCTUS_PEERS "" CACHE PATH "Holds the conda environments `runtimes` and `searchers`")
if(NOT DUCTUS_PEERS)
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
                           "${DUCTUS_PEERS}/runtimes/include/onnxruntime/core/session")
target_link_libraries(peers_onnx PRIVATE "${DUCTUS_PEERS}/runtimes/lib/libonnxruntime.so")

# The header-only peers get this CPU's best code too.
ductus_program(peers_knn knn.cpp)
target_compile_options(peers_knn PRIVATE -march=native -Wno-maybe-uninitialized)
target_include_directories(peers_knn SYSTEM PRIVATE "${DUCTUS_PEERS}/searchers/include")
# FAISS needs its environment's C++ library, which may be newer than the system's.
target_link_libraries(peers_knn PRIVATE "${DUCTUS_PEERS}/searchers/lib/libfaiss.so"
                      "${DUCTUS_PEERS}/searchers/lib/libstdc++.so.6")

add_custom_target(peers)
add_dependencies(peers peers_ductus peers_native peers_onnx peers_knn ductus)
