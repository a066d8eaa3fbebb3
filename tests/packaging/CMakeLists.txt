# Someone else's project. tests/packaging/run builds it by each ROUTE, outside the checkout.
cmake_minimum_required(VERSION 3.21)
project(Consumer CXX)

if(ROUTE STREQUAL find_package)
  find_package(Ductus 0.1 REQUIRED COMPONENTS ${PARTS})
elseif(ROUTE STREQUAL FetchContent)
  include(FetchContent)
  FetchContent_Declare(Ductus GIT_REPOSITORY "file://${DUCTUS}" GIT_TAG main)
  FetchContent_MakeAvailable(Ductus)
else()
  add_subdirectory("${DUCTUS}" ductus)
endif()

add_executable(consumer consumer.cpp)
list(TRANSFORM PARTS PREPEND ductus:: OUTPUT_VARIABLE targets)
target_link_libraries(consumer PRIVATE ${targets})

# A part that is not wanted must cost nothing, not even a search for its dependency.
macro(leave_out part definition dependency)
  if(NOT ${part} IN_LIST PARTS)
    target_compile_definitions(consumer PRIVATE ${definition})
    if(${dependency}_DIR AND NOT ${part} IN_LIST DUCTUS_COMPONENTS)
      message(FATAL_ERROR "CMake looked for ${dependency}, though ${part} was not asked for")
    endif()
  endif()
endmacro()
leave_out(ditto WITHOUT_DITTO nlohmann_json)
leave_out(penid WITHOUT_PENID Eigen3)
leave_out(io WITHOUT_IO pugixml)

if(TARGET ductus OR TARGET tests OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Ductus brought its own programs or settings into this project")
endif()
