cmake_minimum_required(VERSION 3.21)
project(Ductus VERSION 0.1.0 DESCRIPTION "Timing and writer identification for digital ink"
        LANGUAGES CXX)

set(DUCTUS_COMPONENTS "ditto;penid;io" CACHE STRING "The parts to provide, with their dependencies")
option(DUCTUS_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(DUCTUS_XML "Read SVG, InkML and $1/$N XML in ductus::io (needs pugixml)" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(DuctusDependencies)

# ductus_library(NAME DEPENDENCY...) defines the header-only target ductus::NAME.
function(ductus_library name)
  if(NOT name IN_LIST DUCTUS_COMPONENTS)
    return()
  endif()
  set(ductus_${name}_needs ${ARGN} PARENT_SCOPE)
  add_library(ductus_${name} INTERFACE)
  add_library(ductus::${name} ALIAS ductus_${name})
  target_compile_features(ductus_${name} INTERFACE cxx_std_20)
  target_include_directories(ductus_${name} INTERFACE
                             "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  foreach(dependency IN LISTS ARGN)
    ductus_link(ductus_${name} INTERFACE ${dependency})
  endforeach()
endfunction()

ductus_library(ditto xsimd nlohmann_json)
ductus_library(penid xsimd Eigen3)
if(DUCTUS_XML)
  ductus_library(io pugixml)
else()
  ductus_library(io)
  if(TARGET ductus_io)
    target_compile_definitions(ductus_io INTERFACE DUCTUS_NO_XML)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(DuctusDevelopment)
endif()

include(DuctusDispatch)

if(PROJECT_IS_TOP_LEVEL AND TARGET ductus_ditto AND TARGET ductus_penid AND TARGET ductus_io)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

if(DUCTUS_INSTALL)
  include(DuctusInstall)
endif()
