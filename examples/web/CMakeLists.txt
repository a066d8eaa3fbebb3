# The service and its page, for the `ductus` program and the tests.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options($<$<CONFIG:Release>:-O2>) # It compiles sooner, and the time is in the kernels.
endif()

file(GLOB files CONFIGURE_DEPENDS page/* components.json ../ink/*.json)
add_custom_command(OUTPUT assets.cpp DEPENDS ${files} embed.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=assets.cpp
                           -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")

add_custom_target(web_assets DEPENDS assets.cpp) # for clang-tidy, which builds nothing else

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(ductus_web STATIC EXCLUDE_FROM_ALL ${sources} "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
target_include_directories(ductus_web PRIVATE . INTERFACE ..)
target_compile_definitions(ductus_web PRIVATE DUCTUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(ductus_web PUBLIC ductus::ditto ductus::penid ductus::io Threads::Threads
                      $<TARGET_NAME_IF_EXISTS:ductus::dispatch> ${CMAKE_DL_LIBS})

# The HTTP server is a module; server.hpp says why.
option(DUCTUS_SERVER "Build the server for `ductus serve` (needs cpp-httplib 0.11.4)" ON)
if(DUCTUS_SERVER)
  add_library(ductus_http MODULE transport/server.cpp)
  target_include_directories(ductus_http PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_compile_features(ductus_http PRIVATE cxx_std_20)
  target_link_libraries(ductus_http PRIVATE Threads::Threads)
  ductus_link(ductus_http PRIVATE httplib)
  set_target_properties(ductus_http PROPERTIES PREFIX "" SUFFIX .so
                        LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  if(DUCTUS_INSTALL)
    install(TARGETS ductus_http DESTINATION lib/ductus)
  endif()
endif()

# ductus_link_web(PROGRAM) gives a program the service, and lets it find the module.
function(ductus_link_web program)
  target_link_libraries(${program} PRIVATE ductus_web)
  if(NOT DUCTUS_SERVER)
    return()
  endif()
  add_dependencies(${program} ductus_http)
  if(APPLE)
    set(origin @loader_path)
  else()
    set(origin $ORIGIN)
    # A sanitizer's dlopen does not search a RUNPATH, only the older RPATH.
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
  endif()
  # One path serves both trees. CMake pads a second with empty entries, the working folder.
  set_target_properties(${program} PROPERTIES INSTALL_RPATH "${origin};${origin}/../lib/ductus"
                        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()
