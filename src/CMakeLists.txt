# One library a folder, lowest layer first. Each may use only those before it.
set(below ompiup_options)
foreach(folder base os yaml recipe profile slurm tree site plan source build cache verify modules store purge diagnose
               transfer install remote sync manage support cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(ompiup_${folder} STATIC ${sources})
  target_link_libraries(ompiup_${folder} PUBLIC ${below})
  set(below ompiup_${folder})
endforeach()

file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/recipes/* ${PROJECT_SOURCE_DIR}/profiles/* ${PROJECT_SOURCE_DIR}/templates/*
  ${PROJECT_SOURCE_DIR}/share/*)
list(JOIN assets "," asset_names)
list(TRANSFORM assets PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT embedded_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFILES=${asset_names} -DOUTPUT=embedded_files.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${assets} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)
add_library(ompiup_assets STATIC embedded_files.cpp)
set_target_properties(ompiup_assets PROPERTIES UNITY_BUILD OFF)
target_link_libraries(ompiup_assets PRIVATE ompiup_options)
target_link_libraries(ompiup_recipe PRIVATE ompiup_assets)

target_link_libraries(ompiup_cli PRIVATE CLI11::CLI11)
target_compile_definitions(ompiup_cli PRIVATE OMPIUP_VERSION="${PROJECT_VERSION}")

add_executable(ompiup main.cpp)
target_link_libraries(ompiup PRIVATE ompiup_cli)
set_target_properties(ompiup PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(OMPIUP_STATIC_LIBRARIES)
  target_sources(ompiup PRIVATE static_runtime.cpp)
  target_link_options(ompiup PRIVATE -static LINKER:--wrap=getaddrinfo,--gc-sections)
else()
  # Never linked here. It is listed so that the linters see it.
  add_library(ompiup_static_runtime OBJECT EXCLUDE_FROM_ALL static_runtime.cpp)
  target_link_libraries(ompiup_static_runtime PRIVATE ompiup_options)
endif()
