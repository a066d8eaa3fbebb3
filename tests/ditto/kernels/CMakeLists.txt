# The kernels are tested as a plain #include gives them: with no flags, and with this CPU's own.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
ductus_test(ditto_kernels ${sources})

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native DUCTUS_HAS_NATIVE_FLAG)
if(DUCTUS_HAS_NATIVE_FLAG AND NOT CMAKE_CROSSCOMPILING)
  ductus_test(ditto_kernels_native ${sources})
  target_compile_options(test_ditto_kernels_native PRIVATE -march=native -ffast-math)
endif()
