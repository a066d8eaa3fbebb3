# Headers, a CMake package, pkg-config files and the program. Nothing installed knows its own prefix.
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries go, below the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Ductus")
set(generated "${PROJECT_BINARY_DIR}/package")

install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
if(TARGET ductus)
  set_target_properties(ductus PROPERTIES EXCLUDE_FROM_ALL OFF)
  install(TARGETS ductus)
endif()

# Each component is exported alone, so that finding one needs no other's dependencies.
foreach(component IN LISTS DUCTUS_COMPONENTS ITEMS dispatch)
  set_target_properties(ductus_${component} PROPERTIES EXPORT_NAME ${component})
  install(TARGETS ductus_${component} EXPORT ductus_${component}
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT ductus_${component} NAMESPACE ductus:: DESTINATION "${package_folder}")
endforeach()
set_target_properties(ductus_dispatch PROPERTIES EXCLUDE_FROM_ALL OFF)

configure_file(cmake/DuctusConfig.cmake.in "${generated}/DuctusConfig.cmake" @ONLY)
write_basic_package_version_file("${generated}/DuctusConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(FILES "${generated}/DuctusConfig.cmake" "${generated}/DuctusConfigVersion.cmake"
              cmake/DuctusDependencies.cmake DESTINATION "${package_folder}")

function(ductus_pkg_config name requires)
  file(RELATIVE_PATH headers "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig"
       "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  string(TOLOWER "${requires}" requires)
  list(JOIN requires " " requires)
  set(definitions $<$<NOT:$<BOOL:${DUCTUS_XML}>>:-DDUCTUS_NO_XML>)
  file(GENERATE OUTPUT "${generated}/${name}.pc" CONTENT "Name: ${name}
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Requires: ${requires}
Cflags: -std=c++20 -I\${pcfiledir}/${headers} ${definitions}
")
  install(FILES "${generated}/${name}.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
endfunction()

foreach(component IN LISTS DUCTUS_COMPONENTS)
  ductus_pkg_config(ductus-${component} "${ductus_${component}_needs}")
endforeach()
list(TRANSFORM DUCTUS_COMPONENTS PREPEND ductus- OUTPUT_VARIABLE all_packages)
ductus_pkg_config(ductus "${all_packages}")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  include(CPack)
endif()
