# ductus::dispatch compiles src/kernels/COMPONENT.cpp once for each instruction set, and the library
# then chooses at run time. Linking it is all that a program does. include/ductus/simd/dispatch.hpp
# explains how to add kernels.

# The flags also switch off whatever newer sets the project's own flags switch on.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC AND NOT EMSCRIPTEN
   AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    set(ductus_isas sse2 avx2 avx2_vnni avx512)
    set(ductus_sse2_flags -march=x86-64 -mno-sse3)
    set(ductus_avx2_flags -march=x86-64 -mavx2 -mfma -mno-avx512f -mno-avxvnni -mtune=skylake)
    set(ductus_avx2_vnni_flags -march=x86-64 -mavx2 -mfma -mno-avx512f -mavxvnni -mtune=skylake)
    set(ductus_avx512_flags -march=x86-64 -mfma -mavx512f -mavx512cd -mavx512bw -mavx512dq
                            -mavx512vl -mavx512vnni -mtune=icelake-server)
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    set(ductus_isas neon neon_dot)
    set(ductus_neon_flags -march=armv8-a)
    set(ductus_neon_dot_flags -march=armv8.2-a+dotprod)
  endif()
endif()

if(NOT ductus_isas)
  # There is nothing to choose between, so the headers' own kernels run.
  add_library(ductus_dispatch INTERFACE)
  add_library(ductus::dispatch ALIAS ductus_dispatch)
  return()
endif()

add_library(ductus_dispatch STATIC EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/src/chosen_isa.cpp")
add_library(ductus::dispatch ALIAS ductus_dispatch)
target_compile_features(ductus_dispatch PUBLIC cxx_std_20)
target_compile_definitions(ductus_dispatch PUBLIC DUCTUS_DISPATCH)
target_include_directories(ductus_dispatch PUBLIC
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
ductus_link(ductus_dispatch PRIVATE xsimd)
# Always optimised, so that small standard functions are inlined and none is left for the linker.
target_compile_options(ductus_dispatch PRIVATE -O2 -finline-functions -fno-fast-math -fno-lto
                       -fno-exceptions)
if(NOT PROJECT_IS_TOP_LEVEL)
  # GCC warns when these units' -march overrides the project's -mcpu.
  target_compile_options(ductus_dispatch PRIVATE -Wno-error)
endif()
set_target_properties(ductus_dispatch PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)

foreach(name IN LISTS DUCTUS_COMPONENTS)
  set(source "${PROJECT_SOURCE_DIR}/src/kernels/${name}.cpp")
  if(NOT EXISTS "${source}")
    continue()
  endif()
  foreach(isa IN LISTS ductus_isas)
    set(unit "${PROJECT_BINARY_DIR}/kernels/${name}.${isa}.cpp")
    file(CONFIGURE OUTPUT "${unit}" CONTENT "#include \"${source}\"\n")
    set_source_files_properties("${unit}" PROPERTIES COMPILE_OPTIONS "${ductus_${isa}_flags}")
    target_sources(ductus_dispatch PRIVATE "${unit}")
  endforeach()
endforeach()
