file(GLOB sources CONFIGURE_DEPENDS *.cpp)

# main.cpp only parses arguments, and CLI11 takes twice as long to compile with the optimiser on.
# It is linked last, so that the linker keeps the other files' optimised copies of inline functions.
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
ductus_program(ductus ${sources} main.cpp)
ductus_link(ductus PRIVATE CLI11)
ductus_link_web(ductus)
target_compile_definitions(ductus PRIVATE DUCTUS_VERSION="${PROJECT_VERSION}")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
