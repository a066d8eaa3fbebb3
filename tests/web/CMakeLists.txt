file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
if(NOT DUCTUS_SERVER)
  list(FILTER sources EXCLUDE REGEX "server_test.cpp$")
endif()
ductus_test(web ${sources})
ductus_link_web(test_web)
# The time goes into the library under test, so these files need no optimiser.
target_compile_options(test_web PRIVATE -O0)
