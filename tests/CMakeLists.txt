find_package(Catch2 REQUIRED)
include(Catch)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
find_program(AUTOCONF autoconf REQUIRED)

add_custom_command(
  OUTPUT toy-configure
  COMMAND ${AUTOCONF} -o toy-configure ${CMAKE_CURRENT_SOURCE_DIR}/toy/configure.ac
  DEPENDS toy/configure.ac
  VERBATIM)
add_custom_target(toy DEPENDS toy-configure)

add_executable(limited-fs tools/limited_fs.cpp)
target_link_libraries(limited-fs PRIVATE ompiup_options)

add_executable(ompiup_tests main.cpp)
target_link_libraries(ompiup_tests PRIVATE Catch2::Catch2)
add_dependencies(ompiup_tests ompiup toy limited-fs)

foreach(folder support unit diagnose e2e cluster safety real)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_library(tests_${folder} OBJECT ${sources})
    target_include_directories(tests_${folder} PRIVATE .)
    target_link_libraries(tests_${folder} PUBLIC ompiup_deploy Catch2::Catch2 PkgConfig::HTTPLIB)
    target_link_libraries(ompiup_tests PRIVATE tests_${folder})
  endif()
endforeach()
target_compile_definitions(tests_support PRIVATE
  SOURCE_DIRECTORY="${PROJECT_SOURCE_DIR}" BUILD_DIRECTORY="${PROJECT_BINARY_DIR}")

catch_discover_tests(ompiup_tests TEST_SPEC "~[crash]~[real]~[slow]~[cluster]" PROPERTIES TIMEOUT 300)
catch_discover_tests(ompiup_tests TEST_SPEC "[cluster]" PROPERTIES LABELS cluster TIMEOUT 900)
catch_discover_tests(ompiup_tests TEST_SPEC "[crash]" PROPERTIES LABELS crash TIMEOUT 1200)

# One real release is built once, and shared. The slow tests build the other, and the odder kinds of source.
catch_discover_tests(ompiup_tests TEST_SPEC "[real][setup]"
  PROPERTIES LABELS real FIXTURES_SETUP real_install RUN_SERIAL ON TIMEOUT 3600)
catch_discover_tests(ompiup_tests TEST_SPEC "[real]~[setup]~[slow]"
  PROPERTIES LABELS real FIXTURES_REQUIRED real_install RESOURCE_LOCK real_install TIMEOUT 900)
catch_discover_tests(ompiup_tests TEST_SPEC "[slow]" PROPERTIES LABELS slow RUN_SERIAL ON TIMEOUT 7200)

add_test(NAME "includes point to lower layers" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools/check-layers ${PROJECT_SOURCE_DIR}/src)
