add_library(test_support OBJECT EXCLUDE_FROM_ALL main.cpp support/allocations.cpp)
target_compile_features(test_support PUBLIC cxx_std_20)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           DUCTUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
ductus_link(test_support PUBLIC doctest)

add_custom_target(tests)
add_dependencies(tests examples)

# ductus_test(NAME SOURCE...) builds test_NAME as one translation unit, so that the headers are
# compiled once. Helper names must therefore differ between its files.
function(ductus_test name)
  ductus_program(test_${name} ${ARGN})
  target_link_libraries(test_${name} PRIVATE test_support)
  target_compile_options(test_${name} PRIVATE -O2 -UNDEBUG)
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(tests test_${name})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

# A folder's *_test.cpp files make one program, unless it has a CMakeLists.txt of its own.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
list(TRANSFORM files REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  else()
    file(GLOB sources ${folder}/*_test.cpp)
    string(REPLACE "/" "_" name ${folder})
    ductus_test(${name} ${sources})
  endif()
endforeach()
