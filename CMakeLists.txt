cmake_minimum_required(VERSION 3.21)
project(ompiup VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each folder as one unit, which is several times faster")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(OMPIUP_TESTS "Build the tests" OFF)

include(GNUInstallDirs)
find_package(Boost REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(CURL 7.66 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
pkg_check_modules(PACKAGED REQUIRED IMPORTED_TARGET libelf re2 yaml-cpp)

add_library(ompiup_options INTERFACE)
target_include_directories(ompiup_options INTERFACE src)
target_include_directories(ompiup_options SYSTEM INTERFACE ${MUSTACHE_INCLUDE_DIR})
# Designated initialisers leave members out on purpose.
target_compile_options(ompiup_options INTERFACE -Wall -Wextra -Wpedantic -Wconversion -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(ompiup_options INTERFACE -Wno-restrict) # GCC 12 misjudges std::string's operator+
endif()
target_link_libraries(ompiup_options INTERFACE
  Boost::filesystem CURL::libcurl LibArchive::LibArchive OpenSSL::Crypto PkgConfig::PACKAGED Threads::Threads
  fmt::fmt nlohmann_json::nlohmann_json)

add_subdirectory(src)

if(OMPIUP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
