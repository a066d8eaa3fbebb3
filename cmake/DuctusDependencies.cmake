# Each dependency comes from an existing target, else find_package, else a pinned release.
include(FetchContent)

# ductus_declare(PACKAGE TARGET REPOSITORY TAG [HEADER_FOLDER])
# With a header folder, the fetched project's own CMake files are not run.
macro(ductus_declare package target repository tag)
  set(ductus_${package}_source ${target} ${repository} ${tag} ${ARGN})
endmacro()

ductus_declare(xsimd xsimd https://github.com/xtensor-stack/xsimd.git 13.2.0 include)
ductus_declare(Eigen3 Eigen3::Eigen https://gitlab.com/libeigen/eigen.git 3.4.0 .)
ductus_declare(nlohmann_json nlohmann_json::nlohmann_json
               https://github.com/nlohmann/json.git v3.11.3 include)
ductus_declare(pugixml pugixml::pugixml https://github.com/zeux/pugixml.git v1.14)
ductus_declare(CLI11 CLI11::CLI11 https://github.com/CLIUtils/CLI11.git v2.4.2 include)
ductus_declare(httplib httplib::httplib https://github.com/yhirose/cpp-httplib.git v0.11.4 .)
ductus_declare(doctest doctest::doctest https://github.com/doctest/doctest.git v2.4.11 .)
ductus_declare(benchmark benchmark::benchmark https://github.com/google/benchmark.git v1.8.5)

function(ductus_fetch package target repository tag)
  set(header_folder ${ARGN})
  if(header_folder)
    set(skip_its_build SOURCE_SUBDIR headers-only)
  endif()
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON
                       ${skip_its_build})
  FetchContent_MakeAvailable(${package})
  if(header_folder)
    FetchContent_GetProperties(${package} SOURCE_DIR root)
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE "${root}/${header_folder}")
  endif()
endfunction()

# ductus_require(PACKAGE) makes the target of one of the packages above exist.
function(ductus_require package)
  list(GET ductus_${package}_source 0 target)
  if(NOT TARGET ${target} AND package STREQUAL "httplib")
    ductus_find_httplib()
  elseif(NOT TARGET ${target})
    find_package(${package} CONFIG QUIET)
    if(target STREQUAL "xsimd" AND TARGET xsimd AND NOT TARGET xtl)
      # Debian's xsimd 8.1 links to xtl, which it neither needs nor installs.
      set_property(TARGET xsimd PROPERTY INTERFACE_LINK_LIBRARIES "")
    endif()
  endif()
  if(NOT TARGET ${target})
    ductus_fetch(${package} ${ductus_${package}_source})
  endif()
endfunction()

# Debian describes cpp-httplib to pkg-config alone. The server extends classes of it that change from
# one minor release to the next, so no other will do.
function(ductus_find_httplib)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib=0.11.4)
  endif()
  if(TARGET PkgConfig::httplib)
    add_library(httplib::httplib ALIAS PkgConfig::httplib)
  else()
    message(NOTICE "Fetching cpp-httplib 0.11.4, the one version that `ductus serve` works with. "
                   "Without a network, -DDUCTUS_SERVER=OFF builds every other command.")
  endif()
endfunction()

# ductus_link(TARGET SCOPE PACKAGE)
function(ductus_link consumer scope package)
  ductus_require(${package})
  list(GET ductus_${package}_source 0 target)
  target_link_libraries(${consumer} ${scope} ${target})
endfunction()
