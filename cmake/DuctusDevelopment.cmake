# Settings for Ductus's own programs and tests. A project that embeds Ductus gets none of them.
option(DUCTUS_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow
                      $<$<BOOL:${DUCTUS_WERROR}>:-Werror>)
endif()

find_package(Threads REQUIRED)

# ductus_program(NAME SOURCE...) is a program that may use every part of the library.
function(ductus_program name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PRIVATE ductus::ditto ductus::penid ductus::io Threads::Threads
                        $<TARGET_NAME_IF_EXISTS:ductus::dispatch>)
endfunction()
