# Each .cpp file here is one short program, built as example_NAME and run as a test.
add_custom_target(examples)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  ductus_program(example_${name} ${source})
  add_dependencies(examples example_${name})
  add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

add_subdirectory(web)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/cli/CMakeLists.txt")
  add_subdirectory(cli)
endif()
