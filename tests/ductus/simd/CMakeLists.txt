ductus_test(ductus_simd isa_test.cpp)

get_target_property(dispatch_type ductus_dispatch TYPE)
if(dispatch_type STREQUAL "STATIC_LIBRARY" AND NOT APPLE)
  add_test(NAME dispatch_symbols
           COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.sh" "${CMAKE_NM}"
                   $<TARGET_FILE:ductus_dispatch>)
endif()
